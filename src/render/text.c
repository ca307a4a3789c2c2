/* The report of one comparison, for a terminal. */
#include "base/unicode.h"
#include "render/text_sheet.h"
#include "report/event_table.h"
#include "report/events.h"
#include "report/verdict.h"

enum { REASONS_SHOWN = 5, EVENT_COLUMNS = 24 };

static void write_verdict(Pen *pen, const Result *result, bool names_event)
{
    Scope *scope = pen->out->scope;
    int direction = result_direction(result);
    bool is_quiet = !direction || (change_is_negligible(result) && !result_failed_gate(result));
    Ink ink = verdict_in_event(result) == VERDICT_UNDECIDED ? INK_YELLOW
              : is_quiet                                    ? INK_BOLD
                                                            : ink_of_change(direction);
    if (names_event)
        pen_write(pen, INK_BOLD, string_format(scope, "%s: ", result->event));
    size_t margin = pen->column;
    pen_wrap(pen, ink, verdict_sentence(scope, result));
    const char *runs = verdict_runs(scope, result);
    if (*runs)
        pen_say(pen, margin, result_needs_runs(result) ? INK_YELLOW : INK_PLAIN, "%s", runs);
}

static void write_remarks(Pen *pen, const char *heading, Ink ink, Strings remarks, size_t most)
{
    size_t shown = pen->style->shows_all || remarks.count - 1 <= most ? remarks.count : most;
    if (!remarks.count)
        return;
    pen_end_line(pen);
    pen_write(pen, ink, heading);
    for (size_t i = 0; i < shown; i++)
        pen_say(pen, strlen(heading) + 2, INK_PLAIN, "%s", remarks.items[i]);
    if (shown < remarks.count)
        pen_say(pen, strlen(heading) + 2, INK_DIM, "and %s more", COUNT(remarks.count - shown));
}

static void write_event_table(Pen *pen, const Result *result)
{
    Scope *scope = pen->out->scope;
    EventTable table = event_table_of(scope, result);
    size_t *ends = NEW(scope, size_t, table.events.count);
    pen_end_line(pen);
    for (size_t event = 0, end = 0; event < table.events.count; event++) {
        const char *name =
            unicode_fit(scope, unicode_printable(scope, table.events.items[event]), EVENT_COLUMNS);
        int64_t width = (int64_t)strlen(name);
        for (size_t i = 0; i < table.rows.count; i++)
            width = count_max(width, (int64_t)strlen(SIGNED(table.rows.items[i].amounts[event])));
        ends[event] = end += (size_t)width + 2;
        pen_write_right(pen, INK_BOLD, name, end);
    }
    pen_end_line(pen);
    for (size_t i = 0; i < table.rows.count; i++) {
        const EventRow *row = &table.rows.items[i];
        for (size_t event = 0; event < table.events.count; event++)
            pen_write_right(pen, row->is_function ? ink_of_change(row->amounts[event]) : INK_PLAIN,
                            SIGNED(row->amounts[event]), ends[event]);
        pen_tab(pen, 0, 2);
        pen_write(pen, row->is_function ? INK_PLAIN : INK_DIM, row->title);
        pen_end_line(pen);
    }
}

static size_t amount_end_of(const Totals *totals)
{
    int64_t widest =
        count_max(count_max(totals->slower, -totals->faster), count_abs(totals->noise));
    size_t end = strlen("Slower ") + strlen(SIGNED(widest));
    size_t unlisted_end =
        totals->unlisted ? strlen("Unlisted ") + strlen(SIGNED(totals->unlisted)) : 0;
    return (end > unlisted_end ? end : unlisted_end) + 1;
}

static void write_sections(Pen *pen, const Result *result)
{
    const Totals *totals = &result->totals;
    Sheet sheet = {pen, pen->out->scope, result, amount_end_of(totals), pen->style->shows_all};
    sheet_findings(&sheet);
    sheet_excused(&sheet);
    if (totals->unlisted) {
        sheet_begin_line(&sheet, "Unlisted", INK_PLAIN, SIGNED(totals->unlisted));
        sheet_say(&sheet, INK_PLAIN, "rows that the report cut off; not excused");
    }
}

/* The table has the amounts of every event, so only the one that came out worst gets its reasons.
 */
static void write_events(Pen *pen, const Result *first)
{
    const Result *worst = event_at(first, verdict_event(first));
    write_event_table(pen, first);
    for (const Result *result = first; result; result = result->next_event) {
        if (!result->entries.count || (result != worst && !pen->style->shows_all))
            continue;
        pen_end_line(pen);
        pen_say(pen, 0, INK_BOLD, "In %s:", event_unit(result));
        write_sections(pen, result);
    }
}

void render_text(Text *out, const Result *result, const Style *style)
{
    Pen pen = {out, style, 0};
    write_verdict(&pen, result, result->next_event != NULL);
    for (const Result *event = result->next_event; event; event = event->next_event)
        write_verdict(&pen, event, true);
    if (result->base_id)
        pen_say(&pen, 0, INK_PLAIN, "In the base, this scenario is %s.", result->base_id);
    if (verdict_of(result) == VERDICT_PASSED)
        pen_wrap(&pen, INK_GREEN, "Gate passed.");
    if (verdict_of(result) == VERDICT_UNDECIDED && result->gate.allows_undecided)
        pen_wrap(&pen, INK_PLAIN, "--allow-undecided lets this through.");
    write_remarks(&pen, "Gate failed", INK_RED, events_gate_reasons(out->scope, result),
                  REASONS_SHOWN);
    write_remarks(&pen, "Gate undecided", INK_YELLOW, events_gate_doubts(out->scope, result),
                  REASONS_SHOWN);
    write_remarks(&pen, "Warning", INK_YELLOW, events_warnings(out->scope, result), SIZE_MAX);
    if (result->next_event)
        write_events(&pen, result);
    else
        write_sections(&pen, result);
    if (result->entries.count && !style->shows_all && !result->id) {
        pen_end_line(&pen);
        pen_wrap(&pen, INK_DIM, "Every row: --all.   Why: symsift rules explain NAME FILE");
    }
}
