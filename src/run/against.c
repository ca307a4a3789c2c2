#include "run/against.h"

#include <stdlib.h>

#include "base/json.h"

#define BY_INFERENCE "(pairing, with no rule)"

/* As much of an entry as a review needs. */
typedef struct {
    uint64_t key; /* Of its name and its delta. */
    int64_t real;
    const char *rule; /* The one that excused most of it or, failing that, paired it. */
    bool is_joined;
} Verdict;

typedef VEC(Verdict) Verdicts;

typedef struct Outcome {
    const char *word;
    int64_t judged;
    Verdicts verdicts;
    struct Outcome *next; /* With the same id. */
} Outcome;

static int verdict_order(const void *left, const void *right)
{
    const Verdict *a = left;
    const Verdict *b = right;
    return a->key != b->key ? ORDER(a->key, b->key) : ORDER(a->real, b->real);
}

static const char *intern(Table *words, const char *word)
{
    return word ? table_put_string(words, word)->key : NULL;
}

static const char *word_of(const char *status, int64_t judged, bool failed_gate)
{
    return !string_equal(status, "compared") ? status
           : failed_gate                     ? "failing"
                                             : verdict_word(judged);
}

static Verdict stored_verdict(const Source *source, Table *words, json_t *entry)
{
    const char *name;
    json_int_t delta;
    json_int_t real;
    json_t *rules;
    if (json_unpack(entry, "{sssIsIso}", "name", &name, "delta", &delta, "real", &real, "rules",
                    &rules) != 0 ||
        real == INT64_MIN)
        source_fail(source, "an entry lacks its name, delta, real or rules");
    const char *rule = json_string_value(json_object_get(json_array_get(rules, 0), "name"));
    const char *match = json_string_value(json_object_get(entry, "match"));
    return (Verdict){hash_mix(hash_string(name), (uint64_t)delta), real, intern(words, rule),
                     match && !string_equal(match, "name")};
}

static void read_stored(Review *review, const Source *source, Table *words, const char *line)
{
    json_error_t error;
    json_t *object = json_loads(line, 0, &error);
    json_int_t schema;
    const char *id;
    const char *status;
    if (!object)
        source_fail(source,
                    "not JSON: %s; --against takes the output of 'symsift batch --format json'",
                    error.text);
    if (json_unpack(object, "{sIssss}", "schema", &schema, "id", &id, "status", &status) != 0)
        source_fail(source, "the line lacks a schema, id or status; --against takes the output of "
                            "'symsift batch --format json'");
    if (schema > RESULT_SCHEMA)
        source_fail(
            source,
            "schema %lld is newer than schema %d, which this symsift reads; upgrade symsift",
            (long long)schema, RESULT_SCHEMA);
    const json_t *totals = json_object_get(object, "totals");
    const json_t *entries = json_object_get(object, "entries");
    Outcome *outcome = NEW(review->scope, Outcome, 1);
    outcome->judged = count_add_capped(json_integer_value(json_object_get(totals, "real")),
                                       json_integer_value(json_object_get(totals, "unlisted")));
    outcome->word = intern(
        words, word_of(status, outcome->judged,
                       json_is_false(json_object_get(json_object_get(object, "gate"), "passed"))));
    size_t count = json_array_size(entries);
    outcome->verdicts = (Verdicts){NEW(review->scope, Verdict, count), count, count};
    for (size_t i = 0; i < count; i++)
        outcome->verdicts.items[i] = stored_verdict(source, words, json_array_get(entries, i));
    VEC_SORT(outcome->verdicts, verdict_order);

    Slot *slot = table_put_string(&review->stored, id);
    Outcome *last = slot->value;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = outcome;
    else
        slot->value = outcome;
}

Review *review_new(Scope *scope, Source *stored)
{
    Review *review = NEW(scope, Review, 1);
    *review = (Review){scope, .stored = {.scope = scope}};
    Table words = {.scope = scope};
    stored->holds_results = true;
    for (char *line; (line = source_line(stored));) {
        Scope *scratch = scope_child(scope);
        json_use(scratch);
        if (*string_trim(line))
            read_stored(review, stored, &words, line);
        scope_free(scratch);
    }
    if (!table_count(&review->stored))
        source_fail(
            stored,
            "the file is empty; --against takes the output of 'symsift batch --format json'");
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

/* Entries that only one result has were regrouped. What counts is how much real cost is left. */
typedef struct {
    int64_t real;
    const char *rule;
} Regrouped;

static void regroup(Regrouped *regrouped, const Verdict *verdict)
{
    regrouped->real = count_add_capped(regrouped->real, count_abs(verdict->real));
    if (verdict->rule && (verdict->is_joined || !regrouped->rule))
        regrouped->rule = verdict->rule;
}

static void compare_verdicts(Review *review, const Verdicts *before, const Verdicts *after,
                             const char *id)
{
    Regrouped old = {0};
    Regrouped now = {0};
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        int order = i == before->count  ? 1
                    : j == after->count ? -1
                                        : ORDER(before->items[i].key, after->items[j].key);
        if (order) {
            regroup(order < 0 ? &old : &now, order < 0 ? &before->items[i++] : &after->items[j++]);
            continue;
        }
        const Verdict *was = &before->items[i++];
        const Verdict *is = &after->items[j++];
        int64_t kept = count_sign(was->real) == count_sign(is->real)
                           ? count_min(count_abs(was->real), count_abs(is->real))
                           : 0;
        if (count_abs(was->real) > kept)
            shift(review, &review->excused, is->rule, count_abs(was->real) - kept, id);
        if (count_abs(is->real) > kept)
            shift(review, &review->made_real, was->rule, count_abs(is->real) - kept, id);
    }
    if (old.real > now.real)
        shift(review, &review->excused, now.rule, old.real - now.real, id);
    if (old.real < now.real)
        shift(review, &review->made_real, old.rule ? old.rule : now.rule, now.real - old.real, id);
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
    int64_t judged = result_judged(result);
    const char *word = word_of(status_word(result->status), judged, result_failed_gate(result));
    if (!string_equal(word, before->word))
        VEC_PUSH(review->scope, review->flips,
                 (Flip){slot->key, before->word, word, before->judged, judged});
    Verdicts after = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        VEC_PUSH(scratch, after,
                 (Verdict){hash_mix(hash_string(entry->name), (uint64_t)entry->delta), entry->real,
                           entry->rules.count ? entry->rules.items[0]->name : NULL,
                           entry->match > MATCH_NAME});
    }
    VEC_SORT(after, verdict_order);
    if (result->status == STATUS_COMPARED &&
        (before->verdicts.count || !string_equal(before->word, "error")))
        compare_verdicts(review, &before->verdicts, &after, id);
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
