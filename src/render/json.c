#include "render/json.h"

#include "render/render.h"

json_t *json_document(const char *rules_digest)
{
    return json_pack("{sissss}", "schema", RESULT_SCHEMA, "version", PACKAGE_VERSION,
                     "rules_digest", rules_digest);
}

json_t *json_citation(const Citation *citation)
{
    return json_pack("{sososI}", "name", json_text(citation->name), "file",
                     json_text(citation->file), "line", (json_int_t)citation->line);
}

static json_t *json_citations(const Citations *citations)
{
    json_t *array = json_array();
    for (size_t i = 0; i < citations->count; i++)
        json_array_append_new(array, json_citation(citations->items[i]));
    return array;
}

static json_t *json_row(const EntryRow *row)
{
    json_t *object = json_object();
    json_put(object, "function", json_text(row->function));
    json_put(object, "file", json_text(row->file));
    json_put(object, "base", json_count(row->cost[BASE]));
    json_put(object, "candidate", json_count(row->cost[CANDIDATE]));
    json_put(object, "delta", json_integer(row->delta));
    json_put(object, "base_calls", json_count(row->calls[BASE]));
    json_put(object, "candidate_calls", json_count(row->calls[CANDIDATE]));
    return object;
}

static json_t *json_excuses(const Entry *entry)
{
    json_t *array = json_array();
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        json_array_append_new(array,
                              json_pack("{sosssI}", "rule", json_text(excuse->rule->name), "kind",
                                        excuse->kind, "amount", (json_int_t)excuse->amount));
    }
    return array;
}

static json_t *json_culprit(const Culprit *culprit)
{
    if (!culprit->function)
        return json_null();
    return json_pack("{sososI}", "function", json_text(culprit->function), "library",
                     json_text(culprit->library), "calls", (json_int_t)culprit->calls);
}

json_t *json_entry(const Entry *entry)
{
    const Excuse *excuse = entry_main_excuse(entry);
    json_t *rows = json_array();
    for (size_t i = 0; i < entry->rows.count; i++)
        json_array_append_new(rows, json_row(&entry->rows.items[i]));
    json_t *object = json_object();
    json_put(object, "label", json_text(label_word(entry->label)));
    json_put(object, "name", json_text(entry->name));
    json_put(object, "base_name", json_text(entry->base_name));
    json_put(object, "delta", json_integer(entry->delta));
    json_put(object, "real", json_integer(entry->real));
    json_put(object, "noise", json_integer(entry->noise));
    json_put(object, "match", json_text(match_word(entry->match)));
    json_put(object, "noise_kind", json_text(excuse ? excuse->kind : NULL));
    json_put(object, "reason", json_text(entry->reason));
    json_put(object, "rules", json_citations(&entry->rules));
    json_put(object, "excused", json_excuses(entry));
    json_put(object, "near_misses", json_citations(&entry->near_misses));
    json_put(object, "caller", json_culprit(&entry->culprit));
    json_put(object, "rows", rows);
    return object;
}

static json_t *json_totals(const Totals *totals)
{
    json_t *object = json_object();
    json_put(object, "base", json_count(totals->side[BASE]));
    json_put(object, "candidate", json_count(totals->side[CANDIDATE]));
    json_put(object, "delta", json_integer(totals->delta));
    json_put(object, "real", json_integer(totals->real));
    json_put(object, "noise", json_integer(totals->noise));
    json_put(object, "unlisted", json_integer(totals->unlisted));
    json_put(object, "slower", json_integer(totals->slower));
    json_put(object, "faster", json_integer(totals->faster));
    json_put(object, "renamed", json_integer(totals->renamed));
    return object;
}

static json_t *json_gate(const Result *result)
{
    if (!result->gate.is_on)
        return json_null();
    return json_pack("{sIsbso}", "judged", (json_int_t)result_judged(result), "passed",
                     !result_failed_gate(result), "reasons", json_texts(&result->gate.reasons));
}

static json_t *json_head(const Result *result)
{
    json_t *head = json_document(result->rules_digest);
    if (result->id) {
        json_put(head, "id", json_text(result->id));
        json_put(head, "status", json_text(status_word(result->status)));
    }
    if (result->error)
        json_put(head, "error", json_text(result->error));
    json_t *inputs = json_array();
    for (size_t i = 0; i < result->inputs.count; i++) {
        const InputSummary *input = &result->inputs.items[i];
        json_array_append_new(inputs,
                              json_pack("{sosssosI}", "path", json_text(input->path), "format",
                                        input->format, "total", json_count(input->total), "listed",
                                        (json_int_t)input->listed));
    }
    json_put(head, "event", json_text(result->event));
    json_put(head, "inputs", inputs);
    json_put(head, "totals",
             result->status == STATUS_COMPARED ? json_totals(&result->totals) : json_null());
    json_put(head, "gate", json_gate(result));
    return head;
}

/* Entries are written a few at a time, so that a large result is never held as JSON values. */
void render_json(Text *out, const Result *result)
{
    enum { ENTRIES_AT_ONCE = 16 };
    Scope *before = json_use(out->scope);
    text_add(out, "{");
    json_write_members(out, json_head(result));
    if (result->meta)
        text_addf(out, ",\"meta\":%s", result->meta);
    text_add(out, ",\"entries\":[");
    for (size_t i = 0; i < result->entries.count;) {
        Scope *scratch = scope_child(out->scope);
        json_use(scratch);
        do {
            text_add(out, i ? "," : "");
            json_write(out, json_entry(&result->entries.items[i++]));
        } while (i < result->entries.count && i % ENTRIES_AT_ONCE);
        json_use(out->scope);
        scope_free(scratch);
    }
    text_add(out, "],\"warnings\":");
    json_write(out, json_texts(&result->warnings));
    text_add(out, "}\n");
    json_use(before);
}
