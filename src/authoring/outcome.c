#include "authoring/outcome.h"

#include <stdlib.h>

#include "base/json.h"

static int verdict_order(const void *left, const void *right)
{
    const EntryOutcome *a = left;
    const EntryOutcome *b = right;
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
                                             : direction_word(judged);
}

static uint64_t key_of(const char *name, int64_t delta)
{
    return hash_mix(hash_string(name), (uint64_t)delta);
}

static void add_function(Scope *scope, EntryOutcome *verdict, const char *name)
{
    uint64_t hash = hash_string(name);
    if (!verdict->functions.count ||
        *VEC_AT(verdict->functions, verdict->functions.count - 1) != hash)
        VEC_PUSH(scope, verdict->functions, hash);
}

static EntryOutcome stored_verdict(const Source *source, Table *words, json_t *entry)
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
    EntryOutcome verdict = {key_of(name, delta), real, intern(words, rule),
                            .is_joined = match && !string_equal(match, "name")};
    const json_t *rows = json_object_get(entry, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *function =
            json_string_value(json_object_get(json_array_get(rows, i), "function"));
        add_function(words->scope, &verdict, function ? function : name);
    }
    return verdict;
}

static void read_stored(Table *outcomes, const Source *source, Table *words, const char *line)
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
    Outcome *outcome = NEW(outcomes->scope, Outcome, 1);
    outcome->judged = count_add_capped(json_integer_value(json_object_get(totals, "real")),
                                       json_integer_value(json_object_get(totals, "unlisted")));
    outcome->word = intern(
        words, word_of(status, outcome->judged,
                       json_is_false(json_object_get(json_object_get(object, "gate"), "passed"))));
    size_t count = json_array_size(entries);
    outcome->verdicts = (EntryOutcomes){NEW(outcomes->scope, EntryOutcome, count), count, count};
    for (size_t i = 0; i < count; i++)
        outcome->verdicts.items[i] = stored_verdict(source, words, json_array_get(entries, i));
    VEC_SORT(outcome->verdicts, verdict_order);

    Slot *slot = table_put_string(outcomes, id);
    Outcome *last = slot->value;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = outcome;
    else
        slot->value = outcome;
}

Table outcomes_read(Scope *scope, Source *stored)
{
    Table outcomes = {.scope = scope};
    Table words = {.scope = scope};
    stored->holds_results = true;
    for (char *line; (line = source_line(stored));) {
        Scope *scratch = scope_child(scope);
        json_use(scratch);
        if (*string_trim(line))
            read_stored(&outcomes, stored, &words, line);
        scope_free(scratch);
    }
    if (!table_count(&outcomes))
        source_fail(
            stored,
            "the file is empty; --against takes the output of 'symsift batch --format json'");
    return outcomes;
}

Outcome outcome_of(Scope *scope, const Result *result)
{
    int64_t judged = result_judged(result);
    Outcome outcome = {word_of(status_word(result->status), judged, result_failed_gate(result)),
                       .judged = judged};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        EntryOutcome verdict = {key_of(entry->name, entry->delta), entry->real,
                                entry->rules.count ? entry->rules.items[0]->name : NULL,
                                .is_joined = entry->match > MATCH_NAME};
        for (size_t j = 0; j < entry->rows.count; j++)
            add_function(scope, &verdict, entry->rows.items[j].function);
        VEC_PUSH(scope, outcome.verdicts, verdict);
    }
    VEC_SORT(outcome.verdicts, verdict_order);
    return outcome;
}
