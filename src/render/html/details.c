#include "render/html/details.h"

#include "render/html/list.h"
#include "report/headlines.h"

void html_add_fact(Text *out, const char *term, const char *value, bool is_name)
{
    if (!value || !*value)
        return;
    text_addf(out, "<dt>%s</dt><dd>", term);
    if (is_name)
        html_add_name(out, value);
    else
        html_add_text(out, value);
    text_add(out, "</dd>");
}

const char *html_rule_words(Scope *scope, const Citation *rule)
{
    /* Measured noise cites an option, which has no line. */
    return rule->line ? string_format(scope, "%s (%s:%zu)", rule->name, rule->file, rule->line)
                      : string_format(scope, "%s (%s)", rule->name, rule->file);
}

static void add_names(Text *out, const char *name, const char *base_name, const char *file)
{
    html_add_fact(out, "Name", name, true);
    html_add_fact(out, "Old name", base_name, true);
    html_add_fact(out, "File", string_equal(file, "???") ? NULL : file, true);
}

/* "1,000 to 1,200", where a side that lacks the function counts as 0. */
static const char *sides_words(Scope *scope, const MaybeCount sides[SIDES])
{
    if (!sides[BASE].known && !sides[CANDIDATE].known)
        return "";
    return string_format(scope, "%s to %s", COUNT(sides[BASE].value),
                         COUNT(sides[CANDIDATE].value));
}

static void add_evidence(Text *out, const Entry *entry)
{
    Scope *scope = out->scope;
    html_add_fact(out, "Evidence", entry->reason, false);
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        html_add_fact(out, "Noise",
                      string_format(scope, "%s: %s, %s", SIGNED(excuse->amount),
                                    excuse->rule->summary, grade_word(excuse->grade)),
                      false);
    }
    for (size_t i = 0; i < entry->rules.count; i++)
        html_add_fact(out, "Rule", html_rule_words(scope, entry->rules.items[i]), false);
    if (entry->rows.count == 1) {
        html_add_fact(out, "Own cost", sides_words(scope, entry->rows.items[0].cost), false);
        html_add_fact(out, "Calls", sides_words(scope, entry->rows.items[0].calls), false);
    }
}

static void add_rows(Text *out, const Entry *entry)
{
    ListItems items = {0};
    for (size_t i = 0; entry->rows.count > 1 && i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        if (row->delta)
            VEC_PUSH(out->scope, items,
                     (ListItem){count_known(row->delta), .name = row->function,
                                .note = string_equal(row->file, "???") ? NULL : row->file});
    }
    if (!items.count)
        return;
    text_add(out, "<details class=\"rest\"><summary>Its rows in the input</summary>");
    list_add_short(out, NULL, &items);
    text_add(out, "</details>");
}

void html_add_entry_details(Text *out, const Entry *entry)
{
    text_add(out, "<dl>");
    add_names(out, entry->name, entry->base_name, entry->file);
    add_evidence(out, entry);
    text_add(out, "</dl>");
    add_rows(out, entry);
}

static void add_parts(Text *out, const Headline *headline, const char *heading, bool are_lines)
{
    ListItems items = {0};
    for (size_t i = 0; i < headline->parts.count; i++) {
        const HeadlinePart *part = &headline->parts.items[i];
        if (part->is_line == are_lines)
            VEC_PUSH(out->scope, items,
                     (ListItem){part->amount, .lead = part->lead, .name = part->subject,
                                .note = part->why, .source = part->source});
    }
    list_add_short(out, heading, &items);
}

void html_add_finding_details(Text *out, const Finding *finding)
{
    Headline headline = headline_of(out->scope, finding, finding->name, true);
    add_parts(out, &headline, "Library calls", false);
    add_parts(out, &headline, "Source lines", true);
    text_add(out, "<dl>");
    add_names(out, finding->name, finding->base_name, finding->file);
    if (finding->entry)
        add_evidence(out, finding->entry);
    text_add(out, "</dl>");
    if (finding->entry)
        add_rows(out, finding->entry);
}
