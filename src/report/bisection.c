#include "report/bisection.h"

#include "findings/titles.h"
#include "report/events.h"
#include "report/parts.h"

const char *bisection_summary(Scope *scope, const Bisection *bisection)
{
    size_t guilty = 0;
    for (size_t i = 0; i < bisection->rises.count; i++)
        guilty += bisection->rises.items[i].kind == RISE_COMMIT;
    size_t ranges = bisection->rises.count - guilty;
    Text text = {.scope = scope};
    if (guilty)
        text_add(&text, count_words(scope, guilty, "commit"));
    if (ranges)
        text_addf(&text, "%s%s", guilty ? " and " : "", count_words(scope, ranges, "range"));
    text_addf(&text, "%s, of %s since %s. %s recorded",
              text.length ? " did not pass" : "No commit was found to fail",
              count_words(scope, bisection->commits, "commit"), bisection->good,
              COUNT(bisection->recorded));
    if (bisection->skipped)
        text_addf(&text, ", %s skipped", COUNT(bisection->skipped));
    return text.data;
}

const char *rise_words(Scope *scope, const Rise *rise)
{
    if (rise->kind == RISE_COMMIT)
        return rise->after;
    return string_format(
        scope,
        rise->kind == RISE_HIDDEN
            ? "one or more of the %s after [%s], up to [%s]; only the last can be built and run"
            : "spread over the %s after [%s], up to [%s]; none was found to fail alone",
        count_words(scope, rise->commits, "commit"), rise->before, rise->after);
}

static void add_remarks(Block *row, const Rise *rise, const Result *worst)
{
    Scope *scope = row->scope;
    const Finding *cause = result_cause(worst);
    Block *remark = block_add(row, BLOCK_PARAGRAPH, TONE_QUIET);
    phrase_add(scope, &remark->title, "%s%s",
               PERCENT(result_judged(worst), worst->base_total.value),
               events_gate_verdict(rise->result) == GATE_UNDECIDED ? ", undecided" : "");
    if (rise->scenario)
        phrase_add(scope, &remark->title, " of `%s`", rise->scenario);
    if (cause)
        phrase_add(scope, &remark->title, ", most of all in `%s`", title_of(scope, cause->key));
    if (cause && cause->lines.count)
        phrase_add(scope, &remark->title, " at `%s`",
                   string_format(scope, "%s:%lld", cause->lines.items[0].file,
                                 (long long)cause->lines.items[0].line));
    if (rise->last_name)
        phrase_add(scope, &remark->title, ", later renamed `%s`", title_of(scope, rise->last_name));
    if (rise->others.count)
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "also in %s",
                  strings_join(scope, &rise->others, ", "));
}

void bisection_document(Document *document, const Bisection *bisection)
{
    Block *view = document->top;
    Scope *scope = view->scope;
    block_say(view, BLOCK_PARAGRAPH, TONE_STRONG, "%s.", bisection_summary(scope, bisection));
    if (!bisection->rises.count)
        return;
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table_add_column(table, "", COLUMN_NAME);
    table_add_column(table, "", COLUMN_CHANGE);
    for (size_t i = 0; i < bisection->rises.count; i++) {
        const Rise *rise = &bisection->rises.items[i];
        const Result *worst = event_at(rise->result, verdict_event(rise->result));
        Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
        row_add_text(row, phrase_of(scope, "%s", rise_words(scope, rise)));
        row_add_count(row, count_known(result_judged(worst)), true);
        add_remarks(row, rise, worst);
        comparison_add(block_say(view, BLOCK_VIEW, TONE_PLAIN, "%s", rise_words(scope, rise)),
                       rise->result);
    }
}
