#include "render/batch.h"

#include "render/html/history.h"
#include "render/json.h"
#include "render/terminal.h"

enum { AMOUNT_END = 14, TEXT_START = 16, PERCENT_END = 24, NAME_START = 26 };
enum { SCENARIOS_DETAILED = 5, GROWN_SHOWN = 5, SHRUNK_SHOWN = 3 };

static void write_followed_json(Text *out, const Followed *followed, const char *rules_digest)
{
    for (size_t i = 0; i < followed->changes.count; i++) {
        const FollowedChange *change = followed->changes.items[i];
        const char *scenario = change->function->scenario;
        json_begin_document(out, rules_digest);
        json_add_text(out, "id", change->id);
        json_add_text(out, "scenario", *scenario ? scenario : NULL);
        json_add_text(out, "event", change->function->event);
        json_add_text(out, "name", change->name);
        json_add_text(out, "base_name", change->base_name);
        json_add_integer(out, "delta", change->delta);
        json_add_integer(out, "real", change->real);
        json_add_integer(out, "noise", change->noise);
        json_end_document(out);
    }
}

static void write_amount(Pen *pen, int64_t amount)
{
    pen_write_right(pen, ink_of_change(amount), SIGNED(amount), AMOUNT_END);
    pen_tab(pen, TEXT_START, 2);
}

static void write_followed(Pen *pen, const Followed *followed)
{
    Scope *scope = pen->out->scope;
    for (size_t i = 0; i < followed->functions.count; i++) {
        const FollowedFunction *function = followed->functions.items[i];
        if (i)
            pen_end_line(pen);
        pen_wrap(pen, INK_BOLD, followed_heading(scope, followed, function));
        for (size_t j = 0; j < function->changes.count; j++) {
            const FollowedChange *change = function->changes.items[j];
            write_amount(pen, change->real);
            pen_wrap(pen, INK_PLAIN, followed_change_words(scope, change));
            if (change->base_name)
                pen_say(pen, TEXT_START, INK_BOLD, "renamed to %s", change->name);
        }
        pen_wrap(pen, INK_BOLD, followed_sum_words(scope, function));
    }
}

static void write_commits(Pen *pen, const Drift *drift)
{
    size_t shown = drift_steps_shown(&drift->steps, pen->style->shows_all);
    pen_say(pen, 2, INK_BOLD, "Commits that changed it most");
    for (size_t i = 0; i < shown; i++) {
        const DriftStep *step = &drift->steps.largest[i];
        write_amount(pen, step->amount);
        pen_wrap(pen, INK_PLAIN, drift_step_words(pen->out->scope, step));
    }
    if (shown < drift->steps.count)
        pen_say(pen, TEXT_START, INK_DIM, "%s more", COUNT(drift->steps.count - shown));
}

static void write_functions(Pen *pen, const Drift *drift, int direction)
{
    Scope *scope = pen->out->scope;
    bool shows_all = pen->style->shows_all;
    size_t most = shows_all ? SIZE_MAX : direction > 0 ? GROWN_SHOWN : SHRUNK_SHOWN;
    size_t total = 0;
    DriftFunctions functions = drift_functions(scope, drift, direction, most, !shows_all, &total);
    if (total)
        pen_say(pen, 2, INK_BOLD, "Functions that %s most", direction > 0 ? "grew" : "shrank");
    for (size_t i = 0; i < functions.count; i++) {
        const DriftFunction *function = functions.items[i];
        write_amount(pen, function->amount);
        pen_write(pen, INK_PLAIN, function->title);
        pen_end_line(pen);
        pen_say(pen, TEXT_START, INK_DIM, "%s",
                drift_steps_words(scope, &function->steps, shows_all));
    }
    if (functions.count < total)
        pen_say(pen, TEXT_START, INK_DIM, "%s %s; see --all", COUNT(total - functions.count),
                functions.count ? "more" : "by a little");
}

static void write_drift_row(Pen *pen, const Drifts *drifts, const Drift *drift)
{
    pen_write_right(pen, ink_of_change(drift->judged), SIGNED(drift->judged), AMOUNT_END);
    if (drift->first_total.value)
        pen_write_right(pen, INK_PLAIN, PERCENT(drift->judged, drift->first_total.value),
                        PERCENT_END);
    pen_tab(pen, NAME_START, 2);
    pen_write(pen, INK_PLAIN, drift_title(pen->out->scope, drifts, drift));
    if (drift->verdict > GATE_PASSED)
        pen_write(pen, INK_RED,
                  string_format(pen->out->scope, "  %s", gate_verdict_word(drift->verdict)));
    pen_end_line(pen);
}

static void write_drifts(Pen *pen, const Drifts *drifts)
{
    Scope *scope = pen->out->scope;
    pen_end_line(pen);
    pen_say(pen, 0, INK_BOLD, "Drift since the first commit");
    for (size_t i = 0; i < drifts->list.count; i++)
        write_drift_row(pen, drifts, drifts->list.items[i]);
    size_t changed = 0;
    for (size_t i = 0; i < drifts->list.count; i++) {
        const Drift *drift = drifts->list.items[i];
        if (!(drift->steps.count || drift->functions.count) ||
            (++changed > SCENARIOS_DETAILED && !pen->style->shows_all))
            continue;
        pen_end_line(pen);
        pen_say(pen, 0, INK_BOLD, "== %s", drift_title(scope, drifts, drift));
        pen_say(pen, 2, INK_PLAIN, "%s", drift_span_words(scope, drift));
        if (drift->steps.count)
            write_commits(pen, drift);
        write_functions(pen, drift, 1);
        write_functions(pen, drift, -1);
    }
    if (changed > SCENARIOS_DETAILED && !pen->style->shows_all) {
        pen_end_line(pen);
        pen_say(pen, 0, INK_DIM, "%s more changed; see --all.",
                COUNT(changed - SCENARIOS_DETAILED));
    }
}

static void write_summary(Pen *pen, const BatchReport *report)
{
    pen_end_line(pen);
    pen_say(pen, 0, INK_BOLD, "%s.", batch_report_summary(pen->out->scope, report));
    pen_wrap(pen, INK_PLAIN, batch_report_noise_words(pen->out->scope, report));
    if (report->drifts.list.count)
        write_drifts(pen, &report->drifts);
}

void render_batch_end(Text *out, const BatchReport *report, const Format *format,
                      const Style *style, const char *rules_digest)
{
    Pen pen = {out, style, 0};
    if (format->medium == MEDIUM_PAGE)
        render_html_history(out, report);
    else if (report->followed && format->is_json)
        write_followed_json(out, report->followed, rules_digest);
    else if (report->followed)
        write_followed(&pen, report->followed);
    else if (format->medium == MEDIUM_TERMINAL)
        write_summary(&pen, report);
}
