/* One row for each entry, as RFC 4180 has it but with LF line endings. */
#include <inttypes.h>

#include "base/unicode.h"
#include "render/render.h"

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

void render_csv_header(Text *out)
{
    text_add(out,
             "scenario,label,name,base_name,file,delta,real,noise,match,noise_kind,rules,reason\n");
}

void render_csv(Text *out, const Result *result)
{
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        const Excuse *excuse = entry_main_excuse(entry);
        Strings rules = {0};
        for (size_t j = 0; j < entry->rules.count; j++)
            VEC_PUSH(out->scope, rules, entry->rules.items[j]->name);
        const char *before[] = {result->id, label_word(entry->label), entry->name, entry->base_name,
                                entry->file};
        for (size_t j = 0; j < LENGTH_OF(before); j++)
            add_text(out, before[j], ",");
        text_addf(out, "%" PRId64 ",%" PRId64 ",%" PRId64 ",", entry->delta, entry->real,
                  entry->noise);
        add_text(out, match_word(entry->match), ",");
        add_text(out, excuse ? excuse->kind : NULL, ",");
        add_text(out, strings_join(out->scope, &rules, " "), ",");
        add_text(out, entry->reason, "\n");
    }
}
