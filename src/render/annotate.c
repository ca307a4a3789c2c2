/* The table that cg_annotate 3.19 prints for a diff, with sifted rows that add up to its total. */
#include <stdio.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "render/writers.h"
#include "report/causes.h"
#include "report/verdict.h"

enum { RULE_COLUMNS = 80, PERCENT_COLUMNS = 9 };

typedef struct {
    int64_t cost;
    const char *place;
} AnnotateRow;

typedef VEC(AnnotateRow) AnnotateRows;

static int line_order(const void *left, const void *right)
{
    const AnnotateRow *a = left;
    const AnnotateRow *b = right;
    if (count_abs(a->cost) != count_abs(b->cost))
        return ORDER(count_abs(b->cost), count_abs(a->cost));
    return a->cost != b->cost ? ORDER(b->cost, a->cost) : strcmp(a->place, b->place);
}

static void add_rule(Text *out)
{
    text_add_repeated(out, '-', RULE_COLUMNS);
    text_add(out, "\n");
}

static void add_line(Text *out, AnnotateRow line, int64_t total, int width)
{
    char percent[48] = "";
    double share = total ? 100.0 * (double)line.cost / (double)total : 0;
    if (total && line.cost)
        snprintf(percent, sizeof percent,
                 share >= 99.995 || share <= -9.995 ? " (%5.1f%%)" : " (%5.2f%%)", share);
    text_addf(out, "%*s%-*s  %s\n", width, COUNT(line.cost), PERCENT_COLUMNS, percent,
              unicode_printable(out->scope, line.place));
}

static void add_header(Text *out, const Result *result, const char *event)
{
    Strings paths = {0};
    for (size_t i = 0; i < result->inputs.count; i++)
        strings_add_once(out->scope, &paths,
                         unicode_printable(out->scope, result->inputs.items[i].path));
    add_rule(out);
    text_addf(out, "Files compared:   %s\n", strings_join(out->scope, &paths, "; "));
    /* A line of our own could stop a program that reads this header. */
    text_addf(
        out, "Command:          symsift%s%s\nData file:        %s\n",
        result->runs.count[BASE] ? ", on " : "", runs_words(out->scope, result),
        unicode_printable(out->scope, result->id ? result->id : result->inputs.items[0].path));
    text_addf(out, "Events recorded:  %s\nEvents shown:     %s\nEvent sort order: %s\n", event,
              event, event);
    text_add(
        out,
        "Thresholds:       0\nInclude dirs:     \nUser annotated:   \nAuto-annotation:  off\n\n");
}

static AnnotateRows rows_of(Scope *scope, const Result *result)
{
    AnnotateRows lines = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (entry->label != LABEL_NOISE)
            VEC_PUSH(scope, lines,
                     (AnnotateRow){entry->real,
                                   string_format(scope, "%s:%s", entry->file, entry->name)});
    }
    Causes causes = causes_of(scope, result);
    for (size_t i = 0; i < causes.count; i++)
        VEC_PUSH(scope, lines,
                 (AnnotateRow){causes.items[i].amount,
                               string_format(scope, "noise:%s [%s]", causes.items[i].title,
                                             causes.items[i].rule->name)});
    if (result->totals.unlisted)
        VEC_PUSH(scope, lines,
                 (AnnotateRow){result->totals.unlisted, "unlisted:rows that the report cut off"});
    VEC_SORT(lines, line_order);
    return lines;
}

static void add_table(Text *out, const Result *result)
{
    Scope *scope = out->scope;
    AnnotateRows lines = rows_of(scope, result);
    const char *event = unicode_printable(scope, result->event);
    int64_t total = result->totals.delta;
    int width = (int)strlen(COUNT(lines.count ? -count_abs(lines.items[0].cost) : 0));
    add_header(out, result, event);
    add_rule(out);
    text_addf(out, "%-*s\n", width + PERCENT_COLUMNS, event);
    add_rule(out);
    add_line(out, (AnnotateRow){total, "PROGRAM TOTALS"}, total, 0);
    text_add(out, "\n");
    add_rule(out);
    text_addf(out, "%-*s  file:function\n", width + PERCENT_COLUMNS, event);
    add_rule(out);
    for (size_t i = 0; i < lines.count; i++)
        add_line(out, lines.items[i], total, width);
    text_add(out, "\n");
}

void annotate_write(Text *out, const Result *result, Drain drain)
{
    (void)drain;
    if (result->status == STATUS_COMPARED)
        FOR_EACH_EVENT (event, result)
            add_table(out, event);
}
