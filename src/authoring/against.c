#include "authoring/against.h"

#include <stdlib.h>

#include "authoring/outcome.h"
#include "base/sets.h"

struct Reviewer {
    Scope *scope;
    const RuleSet *rules;
    const char *path;
    StoredOutcomes *stored;
    Table shift_numbers[SHIFT_KINDS]; /* By rule, from 1. */
    const char *id;                   /* Of the comparison in hand. */
    const char *first_added;          /* With its event. */
    bool has_shift;                   /* In the event in hand. */
    Review review;
};

Reviewer *reviewer_new(Scope *scope, const RuleSet *rules, const char *path)
{
    Scope *scratch = scope_child(scope);
    Reviewer *reviewer = NEW(scope, Reviewer, 1);
    *reviewer =
        (Reviewer){scope, rules, path, .stored = outcomes_read(scope, source_open(scratch, path))};
    for (ShiftKind kind = 0; kind < SHIFT_KINDS; kind++)
        reviewer->shift_numbers[kind].scope = scope;
    scope_free(scratch);
    return reviewer;
}

static void add_id(Scope *scope, Strings *ids, const char *id)
{
    if (!ids->count || !string_equal(*VEC_AT(*ids, ids->count - 1), id))
        VEC_PUSH(scope, *ids, string_copy(scope, id));
}

static void add_shift(Reviewer *reviewer, ShiftKind kind, const char *rule, int64_t amount)
{
    if (amount <= 0)
        return;
    RuleShifts *shifts = &reviewer->review.shifts[kind];
    Slot *slot = table_put_string(&reviewer->shift_numbers[kind], rule ? rule : SHIFT_BY_INFERENCE);
    if (!slot->number) {
        VEC_PUSH(reviewer->scope, *shifts, (RuleShift){.rule = slot->key});
        slot->number = shifts->count;
    }
    RuleShift *shift = VEC_AT(*shifts, slot->number - 1);
    shift->amount = count_add_capped(shift->amount, amount);
    shift->entries++;
    reviewer->has_shift = true;
    add_id(reviewer->scope, &shift->ids, reviewer->id);
}

/* The rule that excuses most in `entry` beyond what it does in `other`, which may be NULL. */
static const char *main_excuser(const EntryOutcome *entry, const EntryOutcome *other)
{
    NamedAmount best = {NULL, 0};
    for (size_t i = 0; i < entry->excuses.count; i++) {
        NamedAmount excuse = entry->excuses.items[i];
        for (size_t j = 0; other && j < other->excuses.count; j++)
            if (string_equal(other->excuses.items[j].name, excuse.name))
                excuse.amount = count_add_capped(excuse.amount, -other->excuses.items[j].amount);
        best = count_abs(excuse.amount) > count_abs(best.amount) ? excuse : best;
    }
    return best.name;
}

static const char *either(const char *rule, const char *other)
{
    return rule ? rule : other;
}

/* The same functions with the same change: only the split into real and noise can differ. */
static void compare_entry(Reviewer *reviewer, const EntryOutcome *was, const EntryOutcome *is)
{
    int64_t kept = count_sign(was->real) == count_sign(is->real)
                       ? count_min(count_abs(was->real), count_abs(is->real))
                       : 0;
    const char *added = main_excuser(is, was);
    const char *removed = main_excuser(was, is);
    add_shift(reviewer, SHIFT_EXCUSED, either(added, removed), count_abs(was->real) - kept);
    add_shift(reviewer, SHIFT_MADE_REAL, either(is->keeper, either(removed, added)),
              count_abs(is->real) - kept);
}

enum { BEFORE, AFTER, TIMES };

/* An entry that only one of the two results has was regrouped. Those that share a function are one
 * set, in which what counts is how much real cost is left. Sets never make up for each other. */
typedef struct {
    Set set;
    const EntryOutcome *entry;
    size_t time;
    /* The rest is of the whole set, in its root. The amounts are sums of sizes. */
    int64_t real[TIMES], noise[TIMES];
    const char *excuser[TIMES], *joiner[TIMES], *keeper;
} Regrouped;

typedef VEC(Regrouped) RegroupedEntries;

static void join_by_functions(Scope *scope, const RegroupedEntries *all)
{
    Table holders = {.scope = scope};
    for (size_t i = 0; i < all->count; i++) {
        Regrouped *item = &all->items[i];
        for (size_t j = 0; j < item->entry->functions.count; j++) {
            Slot *slot = table_put(&holders, &item->entry->functions.items[j], sizeof(uint64_t));
            if (slot->value)
                set_join(slot->value, &item->set);
            slot->value = item;
        }
    }
}

static void add_to_root(const Regrouped *item)
{
    Regrouped *root = set_root(&item->set);
    const EntryOutcome *entry = item->entry;
    size_t time = item->time;
    root->real[time] = count_add_capped(root->real[time], count_abs(entry->real));
    root->noise[time] = count_add_capped(root->noise[time], count_abs(entry->noise));
    root->excuser[time] = either(root->excuser[time], main_excuser(entry, NULL));
    root->joiner[time] = either(root->joiner[time], entry->joiner);
    root->keeper = either(root->keeper, entry->keeper);
}

static void compare_set(Reviewer *reviewer, const Regrouped *root)
{
    int64_t dropped = root->real[BEFORE] - root->real[AFTER];
    int64_t excused = count_max(0, count_min(dropped, root->noise[AFTER] - root->noise[BEFORE]));
    add_shift(reviewer, SHIFT_EXCUSED, root->excuser[AFTER], excused);
    add_shift(reviewer, SHIFT_NETTED, root->joiner[AFTER], dropped - excused);
    const char *ended = root->noise[BEFORE] > root->noise[AFTER] ? root->excuser[BEFORE] : NULL;
    add_shift(
        reviewer, SHIFT_MADE_REAL,
        either(either(root->keeper, ended), either(root->joiner[BEFORE], root->joiner[AFTER])),
        -dropped);
}

static void compare_entries(Scope *scratch, Reviewer *reviewer, const EntryOutcomes *before,
                            const EntryOutcomes *after)
{
    RegroupedEntries regrouped = {0};
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        int order = i == before->count  ? 1
                    : j == after->count ? -1
                                        : ORDER(before->items[i].key, after->items[j].key);
        if (order < 0)
            VEC_PUSH(scratch, regrouped, (Regrouped){.entry = &before->items[i++], .time = BEFORE});
        else if (order > 0)
            VEC_PUSH(scratch, regrouped, (Regrouped){.entry = &after->items[j++], .time = AFTER});
        else
            compare_entry(reviewer, &before->items[i++], &after->items[j++]);
    }
    join_by_functions(scratch, &regrouped);
    for (size_t i = 0; i < regrouped.count; i++)
        add_to_root(&regrouped.items[i]);
    for (size_t i = 0; i < regrouped.count; i++)
        compare_set(reviewer, &regrouped.items[i]);
}

/* The largest finding in the direction of the judged cost. A stored result may have no clusters. */
static NamedAmount cause_of(const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->findings.count; i++)
        if (count_sign(outcome->findings.items[i].amount) == (outcome->judged < 0 ? -1 : 1))
            return outcome->findings.items[i];
    return (NamedAmount){0};
}

/* The largest of an outcome's findings that the other does not have, with that name and amount. */
static NamedAmount first_difference(Scope *scratch, const Outcome *outcome, const Outcome *other)
{
    Table known = {.scope = scratch};
    for (size_t i = 0; i < other->findings.count; i++) {
        NamedAmount finding = other->findings.items[i];
        uint64_t key = outcome_key(finding.name, finding.amount);
        table_put(&known, &key, sizeof key);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        NamedAmount finding = outcome->findings.items[i];
        uint64_t key = outcome_key(finding.name, finding.amount);
        if (finding.amount && !table_get(&known, &key, sizeof key))
            return finding;
    }
    return (NamedAmount){0};
}

/* A `library` rule changes no entry, and only whom its cost is charged to. Below the main cause, a
 * difference is told only if no shift accounts for it. */
static void compare_causes(Scope *scratch, Reviewer *reviewer, Flip flip, const Outcome *before,
                           const Outcome *after)
{
    flip.before = cause_of(before);
    flip.after = cause_of(after);
    if (!flip.before.name || !flip.after.name || string_equal(flip.before.name, flip.after.name)) {
        if (reviewer->has_shift)
            return;
        flip.before = first_difference(scratch, before, after);
        flip.after = first_difference(scratch, after, before);
    }
    flip.after.name = string_copy(reviewer->scope, flip.after.name);
    if (flip.before.name || flip.after.name)
        VEC_PUSH(reviewer->scope, reviewer->review.causes, flip);
}

/* Returns whether the event was judged both then and now. */
static bool review_event(Scope *scratch, Reviewer *reviewer, const Result *result,
                         bool is_one_of_several)
{
    Scope *scope = reviewer->scope;
    Review *review = &reviewer->review;
    bool is_judged = result->status == STATUS_COMPARED;
    const Outcome *before =
        is_judged ? outcomes_take(scratch, reviewer->stored, result->id, result->event) : NULL;
    if (!before)
        before = outcomes_take(scratch, reviewer->stored, result->id, NULL);
    Outcome after = outcome_of(scratch, reviewer->rules, result);
    const char *event = before && is_one_of_several ? string_copy(scope, result->event) : NULL;
    if (before && !string_equal(after.word, before->word))
        VEC_PUSH(
            scope, review->flips,
            (Flip){before->id, event, {before->word, before->judged}, {after.word, after.judged}});
    if (before && before->event) {
        reviewer->has_shift = false;
        compare_entries(scratch, reviewer, &before->entries, &after.entries);
        if (before->has_findings)
            compare_causes(scratch, reviewer, (Flip){before->id, .event = event}, before, &after);
        return true;
    }
    if (is_judged && !reviewer->first_added)
        reviewer->first_added = string_format(scope, "'%s' in %s", result->id, result->event);
    if (is_judged)
        add_id(scope, &review->added, result->id);
    return false;
}

void reviewer_add(Reviewer *reviewer, const Result *result)
{
    Scope *scratch = scope_child(reviewer->scope);
    bool was_compared = false;
    reviewer->id = result->id;
    FOR_EACH_EVENT (event, result)
        was_compared |= review_event(scratch, reviewer, event, result->later_events > 0);
    reviewer->review.compared += was_compared;
    scope_free(scratch);
}

static int shift_order(const void *left, const void *right)
{
    const RuleShift *a = left;
    const RuleShift *b = right;
    return a->amount != b->amount ? ORDER(b->amount, a->amount) : strcmp(a->rule, b->rule);
}

const Review *reviewer_finish(Reviewer *reviewer)
{
    Scope *scope = reviewer->scope;
    Review *review = &reviewer->review;
    const char *first_lost = NULL;
    for (size_t i = 0; i < reviewer->stored->list.count; i++) {
        const Outcome *outcome = reviewer->stored->list.items[i];
        if (outcome->is_taken || !outcome->event)
            continue;
        add_id(scope, &review->lost, outcome->id);
        if (!first_lost)
            first_lost = string_format(scope, "'%s' in %s", outcome->id, outcome->event);
    }
    if (!review->compared)
        scope_fail_at(scope, reviewer->path, 0,
                      "nothing was checked, as no comparison was judged both there and here: that "
                      "file has %s, and this history has %s; give the same paths and events",
                      either(first_lost, "none"), either(reviewer->first_added, "none"));
    for (ShiftKind kind = 0; kind < SHIFT_KINDS; kind++)
        VEC_SORT(review->shifts[kind], shift_order);
    return review;
}
