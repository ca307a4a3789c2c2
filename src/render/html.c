/* One comparison or a suite, as a page. */
#include "render/page.h"
#include "render/render.h"
#include "render/waterfall.h"
#include "report/events.h"
#include "report/verdict.h"

static void add_remarks(Text *out, const char *heading, const Strings *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        text_addf(out, "<p><strong>%s:</strong> %s</p>\n", heading,
                  html_escape(out->scope, remarks->items[i]));
}

static void add_overview(Text *out, const Result *result)
{
    add_remarks(out, "Gate failed", &result->gate.reasons);
    Strings warnings = result_other_warnings(out->scope, result);
    add_remarks(out, "Warning", &warnings);
    render_waterfall(out, result);
}

static void add_scenarios(Text *out, const Results *ranked)
{
    static const char *const columns[] = {"Scenario", "Verdict", "#Judged",
                                          "#Raw",     "#Noise",  "Remarks"};
    page_table_begin(out, columns, LENGTH_OF(columns));
    for (size_t i = 0; i < ranked->count; i++) {
        const Result *result = ranked->items[i];
        bool is_compared = result->status == STATUS_COMPARED;
        text_add(out, "<tr>");
        page_text_cell(out, "name", result->id);
        page_text_cell(out, verdict_of(result) < VERDICT_NEW ? "slower" : "",
                       verdict_words(verdict_of(result)));
        page_count_cell(out, (MaybeCount){result_judged(result), is_compared}, true);
        page_count_cell(out, (MaybeCount){result->totals.delta, is_compared}, false);
        page_count_cell(out, (MaybeCount){result->totals.noise, is_compared}, false);
        page_text_cell(out, "reason",
                       result->error ? result->error
                                     : strings_join(out->scope, &result->gate.reasons, "; "));
        text_add(out, "</tr>\n");
    }
    page_table_end(out);
    text_add(out, "<h2>From raw to real</h2>\n");
    for (size_t i = 0, shown = 0; i < ranked->count; i++) {
        if (ranked->items[i]->status != STATUS_COMPARED)
            continue;
        text_addf(out, "<details%s><summary class=\"name\">%s</summary>\n", shown++ ? "" : " open",
                  html_escape(out->scope, ranked->items[i]->id));
        add_overview(out, ranked->items[i]);
        text_add(out, "</details>\n");
    }
}

static void add_entries(Text *out, const Results *ranked, bool is_suite)
{
    static const char *const columns[] = {"Scenario", "Function", "Label", "#Real",
                                          "#Noise",   "#Raw",     "Reason"};
    text_add(out, "<h2>Functions</h2>\n");
    page_table_begin(out, columns + !is_suite, LENGTH_OF(columns) - !is_suite);
    for (size_t i = 0; i < ranked->count; i++) {
        for (size_t j = 0; j < ranked->items[i]->entries.count; j++) {
            const Entry *entry = &ranked->items[i]->entries.items[j];
            text_add(out, "<tr>");
            if (is_suite)
                page_text_cell(out, "name", ranked->items[i]->id);
            page_text_cell(out, "name", entry->name);
            page_text_cell(out, "",
                           entry->label == LABEL_RENAMED && entry->match == MATCH_INLINING
                               ? "inlined"
                               : label_word(entry->label));
            page_count_cell(out, count_known(entry->real), true);
            page_count_cell(out, count_known(entry->noise), false);
            page_count_cell(out, count_known(entry->delta), false);
            page_text_cell(out, "reason", entry->reason);
            text_add(out, "</tr>\n");
        }
    }
    page_table_end(out);
}

void render_html(Text *out, const Results *results)
{
    size_t counts[VERDICTS];
    Results ranked = results_ranked(out->scope, results, counts);
    const Result *first = ranked.items[0];
    int64_t judged = result_judged(first);
    if (first->id) {
        page_begin(out, string_format(out->scope, "%s scenario%s: %s", COUNT(ranked.count),
                                      PLURAL(ranked.count),
                                      verdicts_text(out->scope, counts, VERDICTS)));
        add_scenarios(out, &ranked);
    } else {
        page_begin(out, judged ? string_format(out->scope, "%s by %s %s",
                                               judged > 0 ? "Slower" : "Faster",
                                               COUNT(count_abs(judged)), event_unit(first))
                               : "No net change");
        add_overview(out, first);
    }
    add_entries(out, &ranked, first->id != NULL);
    page_end(out);
}
