#include "authoring/against.h"

#include <stdlib.h>

#include "authoring/outcome.h"
#include "base/json.h"

#define BY_INFERENCE "(pairing, with no rule)"

Review *review_new(Scope *scope, Source *stored)
{
    Review *review = NEW(scope, Review, 1);
    *review = (Review){scope, .stored = outcomes_read(scope, stored)};
    return review;
}

static void shift(Review *review, Shifts *shifts, const char *rule, int64_t amount, const char *id)
{
    rule = rule ? rule : BY_INFERENCE;
    size_t i = 0;
    while (i < shifts->count && !string_equal(shifts->items[i].rule, rule))
        i++;
    if (i == shifts->count)
        VEC_PUSH(review->scope, *shifts, (Shift){.rule = rule});
    Shift *found = &shifts->items[i];
    found->amount = count_add_capped(found->amount, amount);
    found->entries++;
    if (!found->ids.count || !string_equal(found->ids.items[found->ids.count - 1], id))
        VEC_PUSH(review->scope, found->ids, string_copy(review->scope, id));
}

/* Entries that only one of the two results has were regrouped. Those that share a function are one
 * knot, in which what counts is how much real cost is left. Knots never make up for each other. */
typedef struct Knot {
    struct Knot *parent; /* NULL in the one that stands for the others. */
    const EntryOutcome *verdict;
    bool is_new;
    int64_t real[2]; /* These two are before and after. */
    const char *rule[2];
} Knot;

typedef VEC(Knot) Knots;

static Knot *knot_root(Knot *knot)
{
    for (; knot->parent; knot = knot->parent)
        knot->parent = knot->parent->parent ? knot->parent->parent : knot->parent;
    return knot;
}

static void knots_tie(Scope *scope, const Knots *knots)
{
    Table holders = {.scope = scope};
    for (size_t i = 0; i < knots->count; i++) {
        Knot *knot = &knots->items[i];
        for (size_t j = 0; j < knot->verdict->functions.count; j++) {
            Slot *slot = table_put(&holders, &knot->verdict->functions.items[j], sizeof(uint64_t));
            if (slot->value && knot_root(slot->value) != knot)
                knot_root(slot->value)->parent = knot;
            slot->value = knot;
        }
    }
}

static void compare_knots(Review *review, const Knots *knots, const char *id)
{
    for (size_t i = 0; i < knots->count; i++) {
        const EntryOutcome *verdict = knots->items[i].verdict;
        bool is_new = knots->items[i].is_new;
        Knot *root = knot_root(&knots->items[i]);
        root->real[is_new] = count_add_capped(root->real[is_new], count_abs(verdict->real));
        if (verdict->rule && (verdict->is_joined || !root->rule[is_new]))
            root->rule[is_new] = verdict->rule;
    }
    for (size_t i = 0; i < knots->count; i++) {
        const Knot *knot = &knots->items[i];
        int64_t lost = knot->real[false] - knot->real[true];
        if (lost > 0)
            shift(review, &review->excused, knot->rule[true], lost, id);
        if (lost < 0)
            shift(review, &review->made_real, knot->rule[!knot->rule[false]], -lost, id);
    }
}

static void compare_verdicts(Scope *scratch, Review *review, const EntryOutcomes *before,
                             const EntryOutcomes *after, const char *id)
{
    Knots knots = {0};
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        int order = i == before->count  ? 1
                    : j == after->count ? -1
                                        : ORDER(before->items[i].key, after->items[j].key);
        if (order) {
            const EntryOutcome *lone = order < 0 ? &before->items[i++] : &after->items[j++];
            VEC_PUSH(scratch, knots, (Knot){.verdict = lone, .is_new = order > 0});
            continue;
        }
        const EntryOutcome *was = &before->items[i++];
        const EntryOutcome *is = &after->items[j++];
        int64_t kept = count_sign(was->real) == count_sign(is->real)
                           ? count_min(count_abs(was->real), count_abs(is->real))
                           : 0;
        if (count_abs(was->real) > kept)
            shift(review, &review->excused, is->rule, count_abs(was->real) - kept, id);
        if (count_abs(is->real) > kept)
            shift(review, &review->made_real, was->rule, count_abs(is->real) - kept, id);
    }
    knots_tie(scratch, &knots);
    compare_knots(review, &knots, id);
}

void review_add(Review *review, const Result *result)
{
    Scope *scratch = scope_child(review->scope);
    json_use(scratch);
    const char *id = json_string_value(json_text(result->id));
    Slot *slot = table_get_string(&review->stored, id);
    const Outcome *before = slot ? slot->value : NULL;
    if (!before) {
        VEC_PUSH(review->scope, review->added, string_copy(review->scope, id));
        scope_free(scratch);
        return;
    }
    slot->value = before->next;
    review->compared++;
    Outcome after = outcome_of(scratch, result);
    if (!string_equal(after.word, before->word))
        VEC_PUSH(review->scope, review->flips,
                 (Flip){slot->key, before->word, after.word, before->judged, after.judged});
    if (result->status == STATUS_COMPARED &&
        (before->verdicts.count || !string_equal(before->word, "error")))
        compare_verdicts(scratch, review, &before->verdicts, &after.verdicts, id);
    scope_free(scratch);
}

static int shift_order(const void *left, const void *right)
{
    const Shift *a = left;
    const Shift *b = right;
    return a->amount != b->amount ? ORDER(b->amount, a->amount) : strcmp(a->rule, b->rule);
}

void review_finish(Review *review)
{
    for (const Slot *slot = table_first(&review->stored); slot; slot = table_next(slot))
        if (slot->value)
            VEC_PUSH(review->scope, review->lost, slot->key);
    VEC_SORT(review->excused, shift_order);
    VEC_SORT(review->made_real, shift_order);
}
