/* One row for each entry, as RFC 4180 has it but with LF line endings. */
#include <inttypes.h>

#include "base/unicode.h"
#include "render/writers.h"

static void add_text(Text *out, const char *text, const char *after)
{
    text = unicode_printable(out->scope, text ? text : "");
    /* A spreadsheet would run a cell that begins like a formula, and a CI log one like "::". */
    char first = text[strspn(text, " ")];
    bool needs_quotes = strpbrk(text, ",\";") != NULL;
    text_add(out, needs_quotes ? "\"" : "");
    text_add(out, (first && strchr("=+-@", first)) || unicode_find_line_command(text) ? "'" : "");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        text_addf(out, "%.*s\"\"", (int)(quote - text), text);
    text_addf(out, "%s%s%s", text, needs_quotes ? "\"" : "", after);
}

/* The cells that are the same in all rows of a result. */
static const char *shared_cells(Scope *scope, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    Text cells = {.scope = scope};
    add_text(&cells, result->event, ",");
    add_text(&cells, result->base_id, ",");
    if (result->drift.known)
        text_addf(&cells, "%" PRId64, result->drift.value);
    Interval change = result_interval(result);
    if (runs->count[BASE])
        text_addf(&cells, ",%zu,%zu,%" PRId64 ",%s,%" PRId64 ",%" PRId64 ",", runs->count[BASE],
                  runs->count[CANDIDATE], result_resolution(result),
                  result_needs_runs(result) ? "true" : "false", change.low, change.high);
    else
        text_add(&cells, ",,,,,,,");
    add_text(&cells, result->gate.is_on ? gate_verdict_word(result_gate_verdict(result)) : NULL,
             "\n");
    return text_string(&cells);
}

static void add_grade(Text *out, const Entry *entry)
{
    const Excuse *excuse = entry_main_excuse(entry);
    int64_t presumed = 0;
    for (size_t i = 0; i < entry->excuses.count; i++)
        if (entry->excuses.items[i].grade == GRADE_PRESUMED)
            presumed += entry->excuses.items[i].amount;
    text_addf(out, "%s,%" PRId64 ",", excuse ? grade_word(excuse->grade) : "", presumed);
}

static void add_entry(Text *out, const char *id, const Entry *entry)
{
    const Excuse *excuse = entry_main_excuse(entry);
    Strings rules = {0};
    for (size_t i = 0; i < entry->rules.count; i++)
        VEC_PUSH(out->scope, rules, entry->rules.items[i]->name);
    const char *before[] = {id, label_word(entry->label), entry->name, entry->base_name,
                            entry->file};
    for (size_t i = 0; i < LENGTH_OF(before); i++)
        add_text(out, before[i], ",");
    text_addf(out, "%" PRId64 ",%" PRId64 ",%" PRId64 ",", entry->delta, entry->real, entry->noise);
    add_text(out, match_word(entry->match), ",");
    add_text(out, excuse ? excuse->kind : NULL, ",");
    add_text(out, strings_join(out->scope, &rules, " "), ",");
    add_text(out, entry->reason, ",");
    add_grade(out, entry);
}

void csv_write(Text *out, const Result *result, Drain drain)
{
    (void)drain;
    FOR_EACH_EVENT (event, result) {
        const char *shared = shared_cells(out->scope, event);
        for (size_t i = 0; i < event->entries.count; i++) {
            add_entry(out, event->id, &event->entries.items[i]);
            text_add(out, shared);
        }
    }
}
