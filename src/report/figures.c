/* The tables and pictures of one comparison. */
#include "findings/titles.h"
#include "report/events.h"
#include "report/flame.h"
#include "report/parts.h"
#include "report/verdict.h"

typedef VEC(const Finding *) ChosenFindings;

/* The largest findings of each event. Leaves in `rows` each function's place, from 1. */
static ChosenFindings choose_findings(Scope *scope, const Result *first, size_t most, Table *rows)
{
    ChosenFindings chosen = {0};
    FOR_EACH_EVENT (result, first) {
        const Finding *cause = result_cause(result);
        for (size_t i = 0; i < result->findings.count; i++) {
            const Finding *finding = &result->findings.items[i];
            if ((i >= most && finding != cause) || !finding_is_notable(result, cause, finding))
                continue;
            Slot *slot = table_put_string(rows, finding_identity(scope, finding));
            if (!slot->number) {
                VEC_PUSH(scope, chosen, finding);
                slot->number = chosen.count;
            }
        }
    }
    return chosen;
}

/* The rows that follow the functions. The last is the sum of all the others. */
enum { SUM_OTHERS, SUM_UNLISTED, SUM_PRESUMED, SUM_NOISE, SUM_RAW, SUMS };

/* One event's column: an amount for each chosen function, and then for each of the sums. */
static int64_t *event_amounts(Scope *scope, const Result *result, const Table *rows)
{
    size_t functions = table_count(rows);
    int64_t *amounts = NEW(scope, int64_t, functions + SUMS);
    int64_t *sums = amounts + functions;
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        const Slot *slot = table_get_string(rows, finding_identity(scope, finding));
        *(slot ? &amounts[slot->number - 1] : &sums[SUM_OTHERS]) += finding->real;
    }
    sums[SUM_UNLISTED] = result->totals.unlisted;
    sums[SUM_PRESUMED] = result->totals.presumed;
    sums[SUM_NOISE] = result->totals.noise - result->totals.presumed;
    sums[SUM_RAW] = result->totals.delta;
    return amounts;
}

void figures_add_events(Block *view, const Result *first)
{
    static const char *const sum_titles[SUMS] = {
        "other functions", "unlisted rows", "presumed noise", "noise with evidence", "raw change"};
    Scope *scope = view->scope;
    if (!first->later_events || !view->document->room.most_rows)
        return;
    if (block_medium(view) == MEDIUM_PAGE)
        block_say(view, BLOCK_HEADING, TONE_PLAIN, "Events side by side");
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table_add_column(table, "", COLUMN_NAME);
    Table rows = {.scope = scope};
    ChosenFindings chosen = choose_findings(scope, first, block_room(view, SHOWN_BY_EVENT), &rows);
    const char **titles = titles_of_findings(scope, chosen.items, chosen.count);
    VEC(const int64_t *) columns = {0};
    FOR_EACH_EVENT (result, first) {
        table_add_column(table, "", COLUMN_CHANGE)->title = phrase_of(scope, "`%s`", result->event);
        VEC_PUSH(scope, columns, event_amounts(scope, result, &rows));
    }
    for (size_t i = 0; i < chosen.count + SUMS; i++) {
        bool is_function = i < chosen.count;
        bool is_shown = is_function || i == chosen.count + SUM_RAW;
        for (size_t event = 0; event < columns.count; event++)
            is_shown |= columns.items[event][i] != 0;
        if (!is_shown)
            continue;
        Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
        if (is_function)
            row_add_text(row, phrase_of(scope, "`%s`", titles[i]));
        else
            row_add_text(row, phrase_of(scope, "%s", sum_titles[i - chosen.count]))->tone =
                TONE_QUIET;
        for (size_t event = 0; event < columns.count; event++)
            row_add_count(row, count_known(columns.items[event][i]), is_function);
    }
}

void figures_add_waterfall(Block *view, const Result *result)
{
    Scope *scope = view->scope;
    Causes causes = causes_of(scope, result);
    if (!causes.count)
        return;
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "From raw to real");
    Block *steps = block_add(view, BLOCK_WATERFALL, TONE_PLAIN);
    int64_t level = result->totals.delta;
    block_add_amount(steps, level, false, phrase_of(scope, "Raw change"));
    /* Each row is what it does to the sum, so that the column adds up as it is read. */
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &causes.items[i];
        Phrase title =
            phrase_of(scope, "taking out noise of %s: %s", SIGNED(cause->amount), cause->title);
        block_add_amount(steps, -cause->amount, false, title)->bar_start = level;
        level = count_add_capped(level, -cause->amount);
    }
    int64_t judged = result_judged(result);
    block_add_amount(
        steps, judged, !amount_is_negligible(result, judged),
        phrase_of(scope, "%s change", result->totals.unlisted ? "Real and unlisted" : "Real"));
    GradeSet grades = {0};
    for (size_t i = 0; i < causes.count; i++)
        grades.has[causes.items[i].grade] = true;
    grades_explain(view, grades);
}

/* Either may be NULL: a library's function has no finding, and a caller whose own cost stayed the
 * same has no entry. */
typedef struct {
    const Entry *entry;
    const Finding *finding;
} ChangedFunction;

typedef VEC(ChangedFunction) ChangedFunctions;

static ChangedFunctions changed_functions(Scope *scope, const Result *result)
{
    ChangedFunctions all = {0};
    for (size_t i = 0; i < result->entries.count; i++)
        VEC_PUSH(scope, all, (ChangedFunction){&result->entries.items[i], NULL});
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->entry)
            VEC_AT(all, (size_t)(finding->entry - result->entries.items))->finding = finding;
        else
            VEC_PUSH(scope, all, (ChangedFunction){NULL, finding});
    }
    return all;
}

void figures_add_flame_graph(Block *view, const Result *result)
{
    ChangedFunctions all = changed_functions(view->scope, result);
    size_t *rows = NEW(view->scope, size_t, result->findings.count + 1);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].finding)
            rows[all.items[i].finding - result->findings.items] = i;
    flame_add(view, result, rows);
}

static Title title_of_function(ChangedFunction of)
{
    return of.entry ? (Title){of.entry->name, of.entry->key, of.entry->file, NULL}
                    : (Title){of.finding->name, of.finding->key, of.finding->file, NULL};
}

static void add_function(Block *table, const Result *result, ChangedFunction function,
                         const Title *title, bool has_calls)
{
    Scope *scope = table->scope;
    const Finding *finding = function.finding;
    const Entry *entry = function.entry ? function.entry : &(Entry){.label = LABEL_REAL};
    const char *base_name = finding ? finding->base_name : entry->base_name;
    MaybeCount with_calls = {finding ? finding->real : 0, finding != NULL};
    bool is_move = entry->label == LABEL_RENAMED && entry->match == MATCH_INLINING;
    bool matters = !amount_is_negligible(result, entry->real) ||
                   !amount_is_negligible(result, with_calls.value);
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row_add_text(row, phrase_of(scope, "`%s`", title->text));
    row_add_text(row, phrase_of(scope, "%s", is_move ? "moved" : label_word(entry->label)));
    if (has_calls)
        row_add_count(row, with_calls, matters);
    row_add_count(row, count_known(entry->real), matters);
    row_add_count(row, count_known(entry->noise), false);
    row_add_count(row, count_known(entry->delta), false);
    row->keywords =
        string_format(scope, "%s %s %s", title->name, base_name ? base_name : "", title->file);
    if (finding)
        block_defer(row, finding_add_details, finding);
    else
        block_defer(row, entry_add_details, function.entry);
}

void figures_add_functions(Block *view, const Result *result)
{
    ChangedFunctions all = changed_functions(view->scope, result);
    if (!all.count)
        return;
    Title *titles = NEW(view->scope, Title, all.count);
    bool has_calls = false;
    for (size_t i = 0; i < all.count; i++) {
        titles[i] = title_of_function(all.items[i]);
        has_calls |= all.items[i].finding && all.items[i].finding->through.count;
    }
    titles_choose(view->scope, titles, all.count);
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "All functions");
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table->noun = "functions";
    table_add_column(table, "Function", COLUMN_NAME);
    table_add_column(table, "Label", COLUMN_WORDS);
    table->sorted_by = table->columns.count;
    if (has_calls)
        table_add_column(table, "With libraries", COLUMN_CHANGE);
    table_add_column(table, "Real", COLUMN_CHANGE);
    table_add_column(table, "Noise", COLUMN_COUNT);
    table_add_column(table, "Raw", COLUMN_COUNT);
    for (size_t i = 0; i < all.count; i++)
        add_function(table, result, all.items[i], &titles[i], has_calls);
}
