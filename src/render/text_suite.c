/* Suites and batches, for a terminal: a line for each comparison. */
#include "render/terminal.h"
#include "report/verdict.h"

enum { JUDGED_END = 27, PERCENT_END = 37, RAW_END = 56, DETAILED_SCENARIOS = 5 };

void render_text_line(Text *out, const Result *result, const Style *style)
{
    Pen pen = {out, style, 0};
    Verdict verdict = verdict_of(result);
    int64_t judged = result_judged(result);
    bool is_narrow = style->width && style->width < 100;
    pen_write(&pen, verdict < VERDICT_NEW ? INK_RED : INK_PLAIN, verdict_words(verdict));
    if (result->status == STATUS_COMPARED) {
        pen_write_right(&pen, ink_of_change(judged), SIGNED(judged), JUDGED_END);
        if (result->base_total.value)
            pen_write_right(&pen, INK_PLAIN, PERCENT(judged, result->base_total.value),
                            PERCENT_END);
        if (!is_narrow)
            pen_write_right(&pen, INK_DIM,
                            string_format(out->scope, "raw %s", SIGNED(result->totals.delta)),
                            RAW_END);
    }
    pen_tab(&pen, (is_narrow ? PERCENT_END : RAW_END) + 2, 2);
    pen_write(&pen, INK_PLAIN, result->id);
    size_t warnings = result->warnings.count - result->suspicions.count;
    if (warnings)
        pen_write(&pen, INK_YELLOW,
                  string_format(out->scope, "  (%zu warning%s)", warnings, PLURAL(warnings)));
    pen_end_line(&pen);
    const Strings *remarks =
        result_failed_gate(result) ? &result->gate.reasons : &result->suspicions;
    for (size_t i = 0; i < (result->error ? 1 : remarks->count); i++)
        pen_say(&pen, 4, INK_DIM, "%s", result->error ? result->error : remarks->items[i]);
}

void render_text_suite(Text *out, const Results *results, const Style *style)
{
    Pen pen = {out, style, 0};
    size_t counts[VERDICTS];
    Results ranked = results_ranked(out->scope, results, counts);
    pen_say(&pen, 0, INK_BOLD, "%s scenario%s: %s.", COUNT(ranked.count), PLURAL(ranked.count),
            verdicts_text(out->scope, counts, VERDICTS));
    pen_end_line(&pen);
    for (size_t i = 0; i < ranked.count; i++)
        render_text_line(out, ranked.items[i], style);

    size_t changed = 0;
    for (size_t i = 0; i < ranked.count; i++) {
        const Result *result = ranked.items[i];
        if (!(result->entries.count || result->warnings.count) ||
            (++changed > DETAILED_SCENARIOS && !style->shows_all))
            continue;
        pen_end_line(&pen);
        pen_say(&pen, 0, INK_BOLD, "== %s", result->id);
        render_text(out, result, style);
    }
    if (changed > DETAILED_SCENARIOS && !style->shows_all) {
        pen_end_line(&pen);
        pen_say(&pen, 0, INK_DIM, "%s more changed. Every scenario, and every row: --all.",
                COUNT(changed - DETAILED_SCENARIOS));
    }
}
