/* What --follow found: a function's changes, for each scenario and event by itself. */
#include "report/history.h"

enum { PLAIN_CHANGES = 100 };

typedef struct {
    const History *history;
    const FollowedFunction *function;
} FunctionView;

const char *followed_note(Scope *scope, const HistoryReport *report)
{
    if (!report->followed || report->followed->changes.count)
        return NULL;
    return string_format(scope, "no comparison shows a change in '%s'",
                         report->history->needs.follow);
}

static const char *present_name(const FollowedFunction *function)
{
    return (*VEC_AT(function->changes, function->changes.count - 1))->name;
}

static Phrase heading_of(Scope *scope, const History *history, const FollowedFunction *function)
{
    Phrase heading = phrase_of(scope, "`%s`", present_name(function));
    if (function->file)
        phrase_add(scope, &heading, " (`%s`)", function->file);
    if (!string_equal(function->first_name, present_name(function)))
        phrase_add(scope, &heading, ", was `%s`", function->first_name);
    if (*function->track->scenario)
        phrase_add(scope, &heading, ", in `%s`", function->track->scenario);
    if (history->has_several_events)
        phrase_add(scope, &heading, ", %s", function->track->event);
    return heading;
}

static Phrase sum_words(Scope *scope, const FollowedFunction *function)
{
    return phrase_of(scope, "%s, with a real sum of %s.",
                     count_words(scope, function->changes.count, "change"), SIGNED(function->real));
}

static Phrase rename_words(Scope *scope, const FollowedChange *change)
{
    return change->base_name ? phrase_of(scope, "renamed to `%s`", change->name) : (Phrase){0};
}

void add_followed_list(Block *top, const HistoryReport *report)
{
    Scope *scope = top->scope;
    for (size_t i = 0; i < report->followed->functions.count; i++) {
        const FollowedFunction *function = report->followed->functions.items[i];
        Block *section = block_add_titled(top, BLOCK_SECTION, TONE_PLAIN,
                                          heading_of(scope, report->history, function));
        for (size_t j = 0; j < function->changes.count; j++) {
            const FollowedChange *change = function->changes.items[j];
            Block *row =
                block_add_amount(section, change->real, true, phrase_of(scope, "`%s`", change->id));
            if (change->noise)
                phrase_add(scope, &row->title, ", with noise of %s", SIGNED(change->noise));
            row->note = rename_words(scope, change);
        }
        block_add_titled(top, BLOCK_PARAGRAPH, TONE_STRONG, sum_words(scope, function));
    }
}

static void add_chart(Block *view, const FunctionView *subject, const char *address)
{
    Chart *chart = add_history_chart(view, subject->history, address);
    chart->level_title = "Sum of real";
    chart->is_flat_between = true;
    int64_t sum = 0;
    for (size_t i = 0; i < subject->function->changes.count; i++) {
        const FollowedChange *change = subject->function->changes.items[i];
        sum = count_add_capped(sum, change->real);
        VEC_PUSH(view->scope, chart->points,
                 (ChartPoint){change->label.index, label_words(view->scope, change->label), true,
                              change->delta, change->real, sum,
                              .has_rename = change->base_name != NULL});
    }
}

static void add_change_row(Block *table, const FollowedChange *change)
{
    Scope *scope = table->scope;
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row_add_text(row, phrase_of(scope, "`%s`", label_words(scope, change->label)))->value =
        count_known((int64_t)change->label.index);
    row_add_count(row, count_known(change->real), true);
    row_add_count(row, count_known(change->noise), false);
    row_add_count(row, count_known(change->delta), false);
    row_add_text(row, rename_words(scope, change));
    row->keywords = change->name;
    Block *facts = block_add(row, BLOCK_FACTS, TONE_PLAIN);
    facts_add(facts, "Name", SPAN_NAME, change->name);
    facts_add(facts, "Old name", SPAN_NAME, change->base_name);
    facts_add(facts, "Comparison", SPAN_NAME, change->id);
}

static void fill_view(Block *view, const void *subject)
{
    const FollowedFunction *function = ((const FunctionView *)subject)->function;
    Block *header = block_add_titled(view, BLOCK_HEADER, TONE_PLAIN, view->title);
    block_add_titled(header, BLOCK_PARAGRAPH, TONE_PLAIN, sum_words(view->scope, function));
    add_chart(view, subject, view->address);
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "Every change");
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table->noun = "changes";
    table->plain_rows = PLAIN_CHANGES;
    table_add_column(table, "Step", COLUMN_ORDER);
    table_add_column(table, "Real", COLUMN_CHANGE);
    table_add_column(table, "Noise", COLUMN_COUNT);
    table_add_column(table, "Raw", COLUMN_COUNT);
    table_add_column(table, "Name", COLUMN_WORDS);
    for (size_t i = 0; i < function->changes.count; i++)
        add_change_row(table, function->changes.items[i]);
}

void add_followed_charts(Block *top, const HistoryReport *report)
{
    Scope *scope = top->scope;
    const char *note = followed_note(scope, report);
    if (note)
        block_say(top, BLOCK_PARAGRAPH, TONE_CAUTION, "%s", note);
    Block *others = NULL;
    for (size_t i = 0; i < report->followed->functions.count; i++) {
        const FollowedFunction *function = report->followed->functions.items[i];
        FunctionView *subject = NEW(scope, FunctionView, 1);
        *subject = (FunctionView){report->history, function};
        Phrase title = heading_of(scope, report->history, function);
        const char *address = document_address(top->document, "function", present_name(function),
                                               function->track->scenario);
        add_history_view(top, title, address, fill_view, subject);
        if (i < block_room(top, SHOWN_ITEMS)) {
            Block *heading = block_add_titled(top, BLOCK_HEADING, TONE_PLAIN, title);
            heading->address = address;
            heading->note = sum_words(scope, function);
            add_chart(top, subject, address);
            continue;
        }
        if (!others)
            others = block_say(top, BLOCK_SECTION, TONE_PLAIN, "More functions and scenarios");
        block_add_amount(others, function->real, false, title)->address = address;
    }
    if (others)
        block_fold_rest(others, block_room(top, SHOWN_ITEMS));
}
