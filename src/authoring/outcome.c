#include "authoring/outcome.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/json.h"

#define TAKES_BATCH "--against takes the output of 'symsift batch --format json'"

static int entry_order(const void *left, const void *right)
{
    const EntryOutcome *a = left;
    const EntryOutcome *b = right;
    return a->key != b->key ? ORDER(a->key, b->key) : ORDER(a->real, b->real);
}

static const char *word_of(const char *status, int64_t judged, bool failed_gate)
{
    return !string_equal(status, "compared") ? status
           : failed_gate                     ? "failing"
                                             : direction_word(judged);
}

uint64_t outcome_key(const char *name, int64_t amount)
{
    return hash_mix(hash_string(name), (uint64_t)amount);
}

static void add_function(Scope *scope, EntryOutcome *entry, const char *name)
{
    uint64_t hash = hash_string(name);
    if (!entry->functions.count || *VEC_AT(entry->functions, entry->functions.count - 1) != hash)
        VEC_PUSH(scope, entry->functions, hash);
}

/* The id as an absolute path without ".", ".." or doubled slashes, then the event. The files may be
 * gone, so links are not resolved. */
static const char *lookup_key(Scope *scope, const char *folder, const char *id, const char *event)
{
    Text key = {.scope = scope};
    for (const char *at = *id == '/' ? id : path_join(scope, folder, id); *at;) {
        size_t length = strcspn(at, "/");
        const char *slash = key.length ? memrchr(key.data, '/', key.length) : NULL;
        if (length == 2 && string_starts(at, ".."))
            key.length = slash ? (size_t)(slash - key.data) : 0;
        else if (length && !(length == 1 && *at == '.'))
            text_addf(&key, "/%.*s", (int)length, at);
        at += length + (at[length] == '/');
    }
    text_addf(&key, "\n%s", event ? event : "");
    return key.data;
}

typedef struct {
    Scope *scope;
    const Source *source;
    Table words; /* Interns what many entries repeat. */
    StoredOutcomes *stored;
} StoredReader;

static const char *intern(StoredReader *reader, const json_t *object, const char *key)
{
    const char *word = json_string_value(json_object_get(object, key));
    return word ? table_put_string(&reader->words, word)->key : NULL;
}

static int64_t count_in(const json_t *object, const char *key)
{
    return count_max(json_integer_value(json_object_get(object, key)), -INT64_MAX);
}

/* An entry lists the rules that excused it before any other. */
static void read_rules(StoredReader *reader, const json_t *object, EntryOutcome *entry)
{
    const json_t *excused = json_object_get(object, "excused");
    for (size_t i = 0; i < json_array_size(excused); i++) {
        const json_t *excuse = json_array_get(excused, i);
        const char *rule = intern(reader, excuse, "rule");
        if (rule)
            VEC_PUSH(reader->scope, entry->excuses,
                     (NamedAmount){rule, count_in(excuse, "amount")});
    }
    const json_t *rules = json_object_get(object, "rules");
    if (json_array_size(rules) > entry->excuses.count &&
        json_is_string(json_object_get(object, "match")))
        entry->joiner = intern(reader, json_array_get(rules, entry->excuses.count), "name");
}

static EntryOutcome read_entry(StoredReader *reader, const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    if (!name || !json_is_integer(json_object_get(object, "delta")) ||
        !json_is_integer(json_object_get(object, "real")) || !json_object_get(object, "rules"))
        source_fail(reader->source, "an entry lacks its name, delta, real or rules");
    EntryOutcome entry = {outcome_key(name, count_in(object, "delta")), count_in(object, "real"),
                          .noise = count_in(object, "noise")};
    read_rules(reader, object, &entry);
    const json_t *rows = json_object_get(object, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *function =
            json_string_value(json_object_get(json_array_get(rows, i), "function"));
        add_function(reader->scope, &entry, function ? function : name);
    }
    return entry;
}

static const json_t *parse_result(Scope *scratch, const Source *source, const char *line)
{
    json_error_t error;
    const json_t *object = json_parse(scratch, line, 0, &error);
    if (!object)
        source_fail(source, "not JSON: %s; " TAKES_BATCH, error.text);
    const char *status = json_string_value(json_object_get(object, "status"));
    if (!json_is_integer(json_object_get(object, "schema")) || !status ||
        !json_is_string(json_object_get(object, "id")))
        source_fail(source, "the line lacks a schema, id or status; " TAKES_BATCH);
    if (count_in(object, "schema") > RESULT_SCHEMA)
        source_fail(source,
                    "schema %s is newer than schema %d, which this symsift reads; upgrade symsift",
                    COUNT(count_in(object, "schema")), RESULT_SCHEMA);
    if (string_equal(status, "compared") && (!json_is_array(json_object_get(object, "entries")) ||
                                             !json_is_string(json_object_get(object, "event"))))
        source_fail(source, "the result lacks its event or entries; " TAKES_BATCH);
    return object;
}

static void read_findings(StoredReader *reader, const json_t *findings, Outcome *outcome)
{
    outcome->has_findings = json_is_array(findings);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        const char *name = intern(reader, finding, "name");
        if (!name || !json_is_integer(json_object_get(finding, "real")))
            source_fail(reader->source, "a finding lacks its name or real");
        VEC_PUSH(reader->scope, outcome->findings, (NamedAmount){name, count_in(finding, "real")});
    }
}

static void read_result(StoredReader *reader, const json_t *object)
{
    Scope *scope = reader->scope;
    const json_t *totals = json_object_get(object, "totals");
    const json_t *entries = json_object_get(object, "entries");
    const char *status = intern(reader, object, "status");
    Outcome *outcome = NEW(scope, Outcome, 1);
    outcome->id = string_copy(scope, json_string_value(json_object_get(object, "id")));
    outcome->event = string_equal(status, "compared") ? intern(reader, object, "event") : NULL;
    outcome->judged = count_add_capped(count_in(totals, "real"), count_in(totals, "unlisted"));
    outcome->word =
        word_of(status, outcome->judged,
                json_is_false(json_object_get(json_object_get(object, "gate"), "passed")));
    size_t count = json_array_size(entries);
    outcome->entries = (EntryOutcomes){NEW(scope, EntryOutcome, count), count, count};
    for (size_t i = 0; i < count; i++)
        outcome->entries.items[i] = read_entry(reader, json_array_get(entries, i));
    VEC_SORT(outcome->entries, entry_order);
    read_findings(reader, json_object_get(object, "findings"), outcome);
    VEC_PUSH(scope, reader->stored->list, outcome);
}

/* Backward, so that results with one key are chained in the file's order. */
static void index_outcomes(Scope *scope, StoredOutcomes *stored)
{
    for (size_t i = stored->list.count; i-- > 0;) {
        Scope *scratch = scope_child(scope);
        Outcome *outcome = stored->list.items[i];
        Slot *slot = table_put_string(
            &stored->by_key, lookup_key(scratch, stored->folder, outcome->id, outcome->event));
        outcome->next = slot->value;
        slot->value = outcome;
        scope_free(scratch);
    }
}

StoredOutcomes *outcomes_read(Scope *scope, Source *stored)
{
    enum { FOLDER_BYTES = 4096 };
    StoredReader reader = {scope, stored, {.scope = scope}, NEW(scope, StoredOutcomes, 1)};
    const char *folder = getcwd(NEW(scope, char, FOLDER_BYTES), FOLDER_BYTES);
    *reader.stored = (StoredOutcomes){folder ? folder : "", .by_key.scope = scope};
    stored->holds_results = true;
    for (char *line; (line = source_line(stored));) {
        if (!*string_trim(line))
            continue;
        Scope *scratch = scope_child(scope);
        read_result(&reader, parse_result(scratch, stored, line));
        scope_free(scratch);
    }
    if (!reader.stored->list.count)
        source_fail(stored, "the file is empty; " TAKES_BATCH);
    index_outcomes(scope, reader.stored);
    return reader.stored;
}

/* A file's name need not be UTF-8, and JSON then spells it in another way. */
static const char *as_stored(Scope *scope, const char *id)
{
    Text json = {.scope = scope};
    json_add_text(&json, NULL, id);
    return json_string_value(
        scope_need(scope, json_parse(scope, json.data, JSON_DECODE_ANY, &(json_error_t){0})));
}

Outcome *outcomes_take(Scope *scratch, StoredOutcomes *stored, const char *id, const char *event)
{
    Slot *slot = table_get_string(
        &stored->by_key, lookup_key(scratch, stored->folder, as_stored(scratch, id), event));
    Outcome *outcome = slot ? slot->value : NULL;
    if (outcome) {
        slot->value = outcome->next;
        outcome->is_taken = true;
    }
    return outcome;
}

static void note_rules(Scope *scope, const RuleSet *rules, const Entry *entry,
                       EntryOutcome *outcome)
{
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        VEC_PUSH(scope, outcome->excuses, (NamedAmount){excuse->rule->name, excuse->amount});
    }
    for (size_t i = 0; i < entry->rules.count; i++) {
        const Citation *citation = entry->rules.items[i];
        const Slot *slot = table_get_string(&rules->by_name, citation->name);
        RuleKind kind = slot ? ((const Rule *)slot->value)->kind : RULE_NOISE;
        if (kind == RULE_REAL || kind == RULE_DISTINCT)
            outcome->keeper = citation->name;
        else if (kind != RULE_NOISE && !outcome->joiner)
            outcome->joiner = citation->name;
    }
}

Outcome outcome_of(Scope *scope, const RuleSet *rules, const Result *result)
{
    int64_t judged = result_judged(result);
    Outcome outcome = {result->id, result->event,
                       word_of(status_word(result->status), judged, result_failed_gate(result)),
                       .judged = judged};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        EntryOutcome kept = {outcome_key(entry->name, entry->delta), entry->real,
                             .noise = entry->noise};
        note_rules(scope, rules, entry, &kept);
        for (size_t j = 0; j < entry->rows.count; j++)
            add_function(scope, &kept, entry->rows.items[j].function);
        VEC_PUSH(scope, outcome.entries, kept);
    }
    VEC_SORT(outcome.entries, entry_order);
    for (size_t i = 0; i < result->findings.count; i++)
        VEC_PUSH(scope, outcome.findings,
                 (NamedAmount){result->findings.items[i].name, result->findings.items[i].real});
    return outcome;
}
