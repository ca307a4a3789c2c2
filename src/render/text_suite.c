/* Suites and batches, for a terminal: a line for each comparison. */
#include "findings/titles.h"
#include "render/terminal.h"
#include "report/events.h"
#include "report/verdict.h"

enum { JUDGED_END = 27, PERCENT_END = 37, RAW_END = 56, DETAILED_SCENARIOS = 5, REMARK_COLUMN = 4 };

static void write_amounts(Pen *pen, const Result *result)
{
    int64_t judged = result_judged(result);
    bool is_narrow = pen->style->width && pen->style->width < 100;
    if (result->status == STATUS_COMPARED) {
        pen_write_right(pen, ink_of_change(result_direction(result)), SIGNED(judged), JUDGED_END);
        if (result->base_total.value)
            pen_write_right(pen, INK_PLAIN, PERCENT(judged, result->base_total.value), PERCENT_END);
        if (!is_narrow)
            pen_write_right(pen, INK_DIM,
                            string_format(pen->out->scope, "raw %s", SIGNED(result->totals.delta)),
                            RAW_END);
    }
    pen_tab(pen, (is_narrow ? PERCENT_END : RAW_END) + 2, 2);
}

/* What follows the scenario's name. It wraps, so that a narrow terminal loses none of it. */
static const char *asides_of(Scope *scope, const Result *result)
{
    Strings asides = {0};
    if (result->base_id)
        VEC_PUSH(scope, asides, string_format(scope, "was %s", result->base_id));
    for (const Result *event = result; event && event->status == STATUS_COMPARED;
         event = event->next_event) {
        if (result->next_event)
            VEC_PUSH(scope, asides,
                     string_format(scope, "%s %s", event->event,
                                   change_words(scope, event, result_judged(event))));
        if (event->drift.known)
            VEC_PUSH(scope, asides, string_format(scope, "drift %s", SIGNED(event->drift.value)));
        if (event->runs.count[BASE])
            VEC_PUSH(scope, asides, runs_words(scope, event));
    }
    return strings_join(scope, &asides, "; ");
}

static void write_remarks(Pen *pen, const Result *result)
{
    Scope *scope = pen->out->scope;
    if (result->error) {
        pen_say(pen, REMARK_COLUMN, INK_DIM, "%s", result->error);
        return;
    }
    Strings reasons = events_gate_reasons(scope, result);
    Strings doubts = events_gate_doubts(scope, result);
    const Strings *remarks = reasons.count  ? &reasons
                             : doubts.count ? &doubts
                                            : &result->suspicions;
    for (size_t i = 0; i < remarks->count; i++)
        pen_say(pen, REMARK_COLUMN, INK_DIM, "%s", remarks->items[i]);
    const Result *worst = event_at(result, verdict_event(result));
    const Finding *cause = result_cause(worst);
    if (!reasons.count && cause && verdict_of(result) == VERDICT_SLOWER)
        pen_say(pen, REMARK_COLUMN, INK_DIM, "most of all in %s %s%s%s",
                title_of(scope, cause->key), SIGNED(cause->real), result->next_event ? " " : "",
                result->next_event ? worst->event : "");
}

void render_text_line(Text *out, const Result *result, const Style *style)
{
    Pen pen = {out, style, 0};
    Verdict verdict = verdict_of(result);
    Ink ink = verdict == VERDICT_UNDECIDED ? INK_YELLOW
              : verdict < VERDICT_NEW      ? INK_RED
                                           : INK_PLAIN;
    pen_write(&pen, ink, verdict_words(verdict));
    write_amounts(&pen, result);
    pen_write(&pen, INK_PLAIN, result->id);
    size_t warnings = result->warnings.count - result->suspicions.count;
    if (warnings)
        pen_write(&pen, INK_YELLOW,
                  string_format(out->scope, "  (%zu warning%s)", warnings, PLURAL(warnings)));
    const char *asides = asides_of(out->scope, result);
    if (*asides && !pen_has_room(&pen, strlen(asides) + 2))
        pen_end_line(&pen);
    pen_tab(&pen, REMARK_COLUMN, 2);
    pen_wrap(&pen, INK_DIM, asides);
    write_remarks(&pen, result);
}

static bool has_details(const Result *result)
{
    for (; result; result = result->next_event)
        if (result->entries.count || result->warnings.count)
            return true;
    return false;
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
        if (!has_details(result) || (++changed > DETAILED_SCENARIOS && !style->shows_all))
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
