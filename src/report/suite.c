/* The report of a suite: a row for each scenario, and then what they have in common or each alone.
 */
#include <math.h>

#include "findings/titles.h"
#include "report/events.h"
#include "report/parts.h"
#include "report/verdict.h"

typedef struct {
    Results ranked;
    size_t counts[VERDICTS];
    size_t troubled; /* So many of the first need attention. */
    size_t events;   /* The most that any has. */
    bool has_runs;
    const char *title;
    const char *means; /* A sentence, or "". */
} RankedSuite;

const char *suite_title(Scope *scope, const size_t counts[VERDICTS])
{
    size_t count = 0;
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        count += counts[verdict];
    return string_format(scope, "%s: %s", count_words(scope, count, "scenario"),
                         verdicts_text(scope, counts, VERDICTS));
}

/* A scenario with no cost on one side has no ratio, and is left out. NULL for fewer than two. */
static const char *mean_words(Scope *scope, const RankedSuite *suite, size_t event)
{
    const double billion = 1e9;
    double logarithms = 0;
    size_t count = 0;
    const char *name = NULL;
    for (size_t i = 0; i < suite->ranked.count; i++) {
        const Result *result = event_at(suite->ranked.items[i], event);
        if (!result || result->status != STATUS_COMPARED || result->base_total.value <= 0 ||
            result_judged(result) <= -result->base_total.value)
            continue;
        /* Profiles of different tools have different default events. */
        if (name && !string_equal(name, result->event))
            return NULL;
        name = result->event;
        logarithms += log1p((double)result_judged(result) / (double)result->base_total.value);
        count++;
    }
    if (count < 2)
        return NULL;
    double change = fmin(expm1(logarithms / (double)count), billion);
    return string_format(
        scope, "%s%s%s%s", PERCENT(llround(change * billion), (int64_t)billion),
        suite->events > 1 ? " in " : "", suite->events > 1 ? name : "",
        count < suite->ranked.count ? string_format(scope, " over %s of them", COUNT(count)) : "");
}

static const char *means_sentence(Scope *scope, const RankedSuite *suite)
{
    Strings means = {0};
    for (size_t event = 0; event < suite->events; event++) {
        const char *words = mean_words(scope, suite, event);
        if (words)
            VEC_PUSH(scope, means, words);
    }
    return means.count
               ? string_format(scope, "Geometric mean: %s.", strings_join(scope, &means, ", "))
               : "";
}

static RankedSuite rank_suite(Scope *scope, const Results *results)
{
    RankedSuite suite = {0};
    suite.ranked = results_ranked(scope, results, suite.counts);
    suite.title = suite_title(scope, suite.counts);
    for (size_t i = 0; i < results->count; i++) {
        size_t events = results->items[i]->later_events + 1;
        suite.events = events > suite.events ? events : suite.events;
        suite.has_runs |= results->items[i]->runs.count[BASE] > 0;
        suite.troubled += verdict_of(results->items[i]) < VERDICT_NEW;
    }
    suite.means = means_sentence(scope, &suite);
    return suite;
}

/* Each warning once. */
static Strings warnings_of(Scope *scope, const Results *results)
{
    Strings all = {0};
    Table seen = {.scope = scope};
    for (size_t i = 0; i < results->count; i++) {
        Strings warnings = events_warnings(scope, results->items[i]);
        for (size_t j = 0; j < warnings.count; j++)
            if (!table_put_string(&seen, warnings.items[j])->number++)
                VEC_PUSH(scope, all, warnings.items[j]);
    }
    return all;
}

static Block *add_scenario_row(Block *table, const Result *first)
{
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row_add_text(row, phrase_of(row->scope, "`%s`", first->id));
    return row;
}

static void add_verdict_cell(Block *row, Verdict verdict)
{
    TableCell *cell = row_add_text(row, phrase_of(row->scope, "%s", verdict_words(verdict)));
    cell->value = count_known(VERDICTS - verdict);
    cell->tone = verdict == VERDICT_UNDECIDED ? TONE_CAUTION
                 : verdict < VERDICT_NEW      ? TONE_BAD
                                              : TONE_PLAIN;
}

/* For a terminal. The widths are fixed, since a batch writes each line as it comes. */

static Block *add_line_table(Block *view)
{
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table_add_column(table, "", COLUMN_NAME);
    table_add_column(table, "", COLUMN_VERDICT)->width = strlen("within limits");
    table_add_column(table, "", COLUMN_CHANGE)->width = strlen("+999,999,999");
    table_add_column(table, "", COLUMN_CHANGE)->width = strlen("+0.0001%");
    TableColumn *raw = table_add_column(table, "", COLUMN_COUNT);
    raw->width = strlen("raw  +999,999,999");
    raw->is_spare = true;
    return table;
}

static void add_asides(Block *row, const Result *first)
{
    Scope *scope = row->scope;
    Strings asides = {0};
    if (first->base_id)
        VEC_PUSH(scope, asides, string_format(scope, "was %s", first->base_id));
    FOR_EACH_EVENT (event, first) {
        if (event->status != STATUS_COMPARED)
            break;
        if (first->later_events)
            VEC_PUSH(scope, asides,
                     string_format(scope, "%s %s", event->event,
                                   change_words(scope, event, result_judged(event))));
        if (event->drift.known)
            VEC_PUSH(scope, asides, string_format(scope, "drift %s", SIGNED(event->drift.value)));
        if (event->runs.count[BASE])
            VEC_PUSH(scope, asides, runs_words(scope, event));
    }
    size_t warnings = first->warnings.count - first->suspicions.count;
    if (warnings) {
        row->tone = TONE_CAUTION;
        row->note = phrase_of(scope, "(%s)  ", count_words(scope, warnings, "warning"));
    }
    phrase_add(scope, &row->note, "%s", strings_join(scope, &asides, "; "));
}

/* Why it could not be read or did not pass, or else its main cause. */
static void add_line_remarks(Block *row, const Result *first)
{
    Scope *scope = row->scope;
    if (first->error) {
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "%s", first->error);
        return;
    }
    Strings reasons = events_gate_reasons(scope, first);
    reasons = reasons.count ? reasons : events_gate_doubts(scope, first);
    const Strings *remarks = reasons.count ? &reasons : &first->suspicions;
    for (size_t i = 0; i < remarks->count; i++)
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "%s", remarks->items[i]);
    const Result *worst = event_at(first, verdict_event(first));
    const Cluster *cause = result_leading_cluster(worst);
    if (!reasons.count && cause && verdict_of(first) == VERDICT_SLOWER)
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "most of all in `%s` %s %s",
                  *titles_of_clusters(scope, &cause, 1), SIGNED(cause->real),
                  first->later_events ? worst->event : "");
}

static void add_line(Block *table, const Result *first)
{
    bool is_compared = first->status == STATUS_COMPARED;
    int64_t judged = result_judged(first);
    Block *row = add_scenario_row(table, first);
    add_verdict_cell(row, verdict_of(first));
    row_add_count(row, (MaybeCount){judged, is_compared}, result_direction(first) != 0);
    row_add_percent(row, judged, is_compared ? first->base_total.value : 0, false);
    TableCell *raw = row_add_text(row, (Phrase){0});
    if (is_compared)
        *raw = (TableCell){phrase_of(row->scope, "raw %s", SIGNED(first->totals.delta)),
                           .tone = TONE_QUIET};
    add_asides(row, first);
    add_line_remarks(row, first);
}

void report_batch_item(Document *document, const Result *result)
{
    Block *view = document->top;
    add_line(add_line_table(view), result);
    if (block_shows_all(view) && result->status == STATUS_COMPARED) {
        comparison_add(view, result);
        block_add(view, BLOCK_PARAGRAPH, TONE_PLAIN);
    }
}

static bool has_details(const Result *result)
{
    FOR_EACH_EVENT (event, result)
        if (event->entries.count || event->warnings.count)
            return true;
    return false;
}

static void fill_scenario(Block *view, const void *first)
{
    comparison_add(view, first);
}

static void add_for_terminal(Block *view, const RankedSuite *suite)
{
    block_say(view, BLOCK_PARAGRAPH, TONE_STRONG, "%s.%s%s", suite->title, *suite->means ? " " : "",
              suite->means);
    Block *table = add_line_table(view);
    size_t most = block_room(view, SHOWN_VIEWS);
    size_t changed = 0;
    for (size_t i = 0; i < suite->ranked.count; i++) {
        const Result *first = suite->ranked.items[i];
        add_line(table, first);
        if (has_details(first) && changed++ < most)
            block_defer(block_say(view, BLOCK_VIEW, TONE_PLAIN, "`%s`", first->id), fill_scenario,
                        first);
    }
    if (changed > most)
        block_say(view, BLOCK_FOLD, TONE_QUIET,
                  "%s more changed. Every scenario, and every row: --all.", COUNT(changed - most));
}

/* For a comment. `topics` has an item for each event. */

static Phrase judged_words(Scope *scope, const Result *result)
{
    int64_t judged = result_judged(result);
    bool has_percent = judged && result->base_total.value;
    const char *figure = string_copy(scope, has_percent ? PERCENT(judged, result->base_total.value)
                                                        : SIGNED(judged));
    Verdict verdict = verdict_in_event(result);
    Phrase words = verdict == VERDICT_UNDECIDED ? phrase_of(scope, "*%s*, %s", "undecided", figure)
                   : verdict < VERDICT_NEW      ? phrase_of(scope, "*%s*", figure)
                                                : phrase_of(scope, "%s", figure);
    if (has_percent)
        phrase_add(scope, &words, " (%s)", SIGNED(judged));
    if (result->drift.known)
        phrase_add(scope, &words, ", drift %s", SIGNED(result->drift.value));
    return words;
}

static void add_absent_cells(Block *row, const RankedSuite *suite, const Result *first)
{
    static const char *const absent[] = {[STATUS_NEW] = "no base profile",
                                         [STATUS_MISSING] = "no candidate profile",
                                         [STATUS_ERROR] = "unreadable"};
    row_add_text(row, phrase_of(row->scope, "%s", absent[first->status]));
    /* The other events, the limit and the raw change. */
    for (size_t i = 0; i < suite->events + 1; i++)
        row_add_text(row, (Phrase){0});
    row_add_text(row, phrase_of(row->scope, "%s", first->error ? first->error : ""));
}

/* The limit, the raw change and the cause are those of the event that came out worst. */
static void add_compared_cells(Block *row, const RankedSuite *suite, const Topics *topics,
                               size_t place)
{
    Scope *scope = row->scope;
    const Result *first = suite->ranked.items[place];
    for (size_t i = 0; i < suite->events; i++)
        row_add_text(row,
                     event_at(first, i) ? judged_words(scope, event_at(first, i)) : (Phrase){0});
    size_t event = verdict_event(first);
    const Result *worst = event_at(first, event);
    row_add_text(
        row, phrase_of(scope, "%s", worst->gate.above.is_set ? LIMIT_TEXT(worst->gate.above) : ""));
    TableCell *raw = row_add_text(row, phrase_of(scope, "%s", SIGNED(worst->totals.delta)));
    if (suite->events > 1)
        phrase_add(scope, &raw->text, " `%s`", worst->event);
    row_add_text(row, phrase_of(scope, "`%s`", *VEC_AT(topics[event].main_causes, place)));
    if (suite->has_runs)
        row_add_text(row, phrase_of(scope, "%s", runs_words(scope, worst)));
}

static void add_comment_table(Block *parent, const RankedSuite *suite, const Topics *topics,
                              bool are_troubled)
{
    Scope *scope = parent->scope;
    Block *table = block_add(parent, BLOCK_TABLE, TONE_PLAIN);
    table_add_column(table, "Scenario", COLUMN_NAME);
    for (size_t i = 0; i < suite->events; i++) {
        TableColumn *column = table_add_column(table, "Judged", COLUMN_CHANGE);
        if (suite->events > 1 && topics[i].event)
            column->title = phrase_of(scope, "`%s`", topics[i].event);
    }
    table_add_column(table, "Limit", COLUMN_COUNT);
    table_add_column(table, "Raw", COLUMN_COUNT);
    table_add_column(table, "Main cause", COLUMN_WORDS);
    if (suite->has_runs)
        table_add_column(table, "Runs", COLUMN_WORDS);
    size_t most =
        are_troubled ? block_room(parent, SHOWN_SCENARIOS) : parent->document->room.most_passing;
    size_t end = are_troubled ? suite->troubled : suite->ranked.count;
    size_t i = are_troubled ? 0 : suite->troubled;
    for (; i < end && table->count < most; i++) {
        const Result *first = suite->ranked.items[i];
        Block *row = add_scenario_row(table, first);
        if (first->base_id)
            phrase_add(scope, &VEC_AT(row->cells, 0)->text, ", was `%s`", first->base_id);
        if (first->status == STATUS_COMPARED)
            add_compared_cells(row, suite, topics, i);
        else
            add_absent_cells(row, suite, first);
    }
    block_add_more(table, end - i);
}

static void add_with_id(Scope *scope, Strings *all, const char *id, Strings remarks, size_t start)
{
    for (size_t i = start; i < remarks.count; i++)
        VEC_PUSH(scope, *all, string_format(scope, "%s: %s", id, remarks.items[i]));
}

static void add_comment_remarks(Block *view, const RankedSuite *suite)
{
    Scope *scope = view->scope;
    Strings reasons = {0};
    Strings doubts = {0};
    for (size_t i = 0; i < suite->troubled; i++) {
        const Result *first = suite->ranked.items[i];
        /* The table already shows a scenario that is missing, or simply over its limit. */
        bool is_in_table = suite->events == 1 && first->gate.is_over;
        if (first->status == STATUS_COMPARED)
            add_with_id(scope, &reasons, first->id, events_gate_reasons(scope, first), is_in_table);
        add_with_id(scope, &doubts, first->id, events_gate_doubts(scope, first), 0);
    }
    gate_add_remarks(view, reasons, doubts, warnings_of(scope, &suite->ranked));
}

static void add_comment_summary(Block *view, const RankedSuite *suite, const char *event)
{
    const char *trouble = verdicts_text(view->scope, suite->counts, VERDICT_NEW);
    const char *calm = suite->ranked.items[0]->gate.is_on ? "all within limits" : "none slower";
    comment_add_header(view,
                       suite->events > 1 ? NULL
                       : event           ? event
                                         : "Ir",
                       *trouble ? trouble : calm);
    block_say(view, BLOCK_PARAGRAPH, TONE_PLAIN, "%s%s%s", suite->title, *suite->means ? ". " : "",
              suite->means);
    size_t unresolved = 0;
    for (size_t i = 0; i < suite->ranked.count; i++)
        unresolved += events_need_runs(suite->ranked.items[i]);
    if (unresolved)
        block_say(view, BLOCK_PARAGRAPH, TONE_CAUTION, "*%s* for %s of them.",
                  "More runs are needed", COUNT(unresolved));
}

static void add_for_comment(Block *view, const RankedSuite *suite)
{
    Scope *scope = view->scope;
    Topics *topics = NEW(scope, Topics, suite->events);
    for (size_t i = 0; i < suite->events; i++)
        topics[i] = topics_of(scope, &suite->ranked, i, &view->document->room);
    add_comment_summary(view, suite, topics[0].event);
    add_comment_table(view, suite, topics, true);
    add_comment_remarks(view, suite);
    for (size_t i = 0; i < suite->events; i++) {
        const Result *worst = event_at(suite->ranked.items[0], i);
        sections_add(view, &topics[i],
                     &(SectionOptions){.names_event = suite->events > 1,
                                       .omits_netted = i > 0,
                                       .is_faster = worst && result_judged(worst) < 0});
    }
    size_t passing[VERDICTS] = {0};
    for (Verdict verdict = VERDICT_NEW; verdict < VERDICTS; verdict++)
        passing[verdict] = suite->counts[verdict];
    if (suite->troubled < suite->ranked.count)
        add_comment_table(
            block_say(view, BLOCK_FOLD, TONE_PLAIN, "%s", verdicts_text(scope, passing, VERDICTS)),
            suite, topics, false);
}

/* For a page. */

/* Why it failed or could not be read, or else its main cause. */
static const char *cause_words(Scope *scope, const Result *first, const Result *worst)
{
    if (first->error)
        return first->error;
    const Cluster *cause = result_leading_cluster(worst);
    Strings words = {0};
    if (cause)
        VEC_PUSH(scope, words,
                 string_format(scope, "%s %s", *titles_of_clusters(scope, &cause, 1),
                               SIGNED(cause->real)));
    Strings remarks = result_gate_remarks(worst);
    if (remarks.count > (size_t)worst->gate.is_over)
        VEC_PUSH(scope, words, remarks.items[worst->gate.is_over]);
    size_t warnings = events_warnings(scope, first).count;
    if (warnings)
        VEC_PUSH(scope, words, count_words(scope, warnings, "warning"));
    if (!first->gate.is_on && events_need_runs(first))
        VEC_PUSH(scope, words, "more runs are needed");
    return strings_join(scope, &words, "; ");
}

/* The limit of the event that came out worst, or "". */
static const char *limit_words(Scope *scope, const Result *first)
{
    const Gate *gate = &event_at(first, verdict_event(first))->gate;
    return gate->above.is_set ? string_copy(scope, LIMIT_TEXT(gate->above)) : "";
}

/* The limit that every compared scenario has, which may be ""; or NULL if they differ. */
static const char *common_limit(Scope *scope, const Results *results)
{
    const char *common = NULL;
    for (size_t i = 0; i < results->count; i++) {
        if (results->items[i]->status != STATUS_COMPARED)
            continue;
        const char *limit = limit_words(scope, results->items[i]);
        if (common && !string_equal(common, limit))
            return NULL;
        common = limit;
    }
    return common ? common : "";
}

static Block *add_page_row(Block *table, const Result *first, bool has_events, bool has_limits)
{
    Scope *scope = table->scope;
    const Result *worst = event_at(first, verdict_event(first));
    Verdict verdict = verdict_of(first);
    bool is_compared = worst->status == STATUS_COMPARED;
    bool matters = verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
    int64_t judged = result_judged(worst);
    Block *row = add_scenario_row(table, first);
    row->keywords = string_format(scope, "%s %s", first->base_id ? first->base_id : "",
                                  gate_keyword(events_gate_verdict(first)));
    add_verdict_cell(row, verdict);
    if (has_events)
        row_add_text(row, phrase_of(scope, "%s", is_compared ? worst->event : ""));
    row_add_count(row, (MaybeCount){judged, is_compared}, matters);
    row_add_percent(row, judged, is_compared ? worst->base_total.value : 0, matters);
    if (has_limits)
        row_add_text(row, phrase_of(scope, "%s", limit_words(scope, first)));
    row_add_count(row, (MaybeCount){worst->totals.delta, is_compared}, false);
    row_add_sized(row, phrase_of(scope, "%s", cause_words(scope, first, worst)),
                  result_cause(worst) ? result_cause(worst)->real : 0);
    return row;
}

static Block *add_page_table(Block *view, bool has_events, bool has_limits)
{
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "Scenarios");
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table->noun = "scenarios";
    table->plain_rows = block_room(view, SHOWN_SCENARIOS);
    table_add_column(table, "Scenario", COLUMN_NAME);
    table->sorted_by = table->columns.count;
    table_add_column(table, "Verdict", COLUMN_VERDICT);
    if (has_events)
        table_add_column(table, "Event", COLUMN_WORDS);
    table_add_column(table, "Change", COLUMN_CHANGE);
    table_add_column(table, "Share", COLUMN_CHANGE);
    if (has_limits)
        table_add_column(table, "Limit", COLUMN_WORDS);
    table_add_column(table, "Raw", COLUMN_COUNT);
    table_add_column(table, "Main cause", COLUMN_SIZED);
    return table;
}

static void add_for_page(Block *view, const RankedSuite *suite)
{
    Scope *scope = view->scope;
    const Results *ranked = &suite->ranked;
    Block *header =
        block_say(view, BLOCK_HEADER, suite->troubled ? TONE_BAD : TONE_PLAIN, "%s", suite->title);
    Block *gate =
        block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", suite_gate_words(scope, ranked));
    const char *limit = common_limit(scope, ranked);
    /* With several events, a limit is only that of the event in its row. */
    bool has_limits = !limit || (*limit && suite->events > 1);
    if (has_limits)
        phrase_add(scope, &gate->title, " The table has each one's limit.");
    else if (*limit)
        phrase_add(scope, &gate->title, " The limit is %s.", limit);
    if (*suite->means)
        block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", suite->means);
    gate_add_remarks(view, (Strings){0}, (Strings){0}, warnings_of(scope, ranked));
    Block *table = add_page_table(view, suite->events > 1, has_limits);
    const char **addresses = NEW(scope, const char *, ranked->count);
    for (size_t i = 0; i < ranked->count; i++) {
        addresses[i] = document_address(view->document, "scenario", ranked->items[i]->id, NULL);
        add_page_row(table, ranked->items[i], suite->events > 1, has_limits)->address =
            addresses[i];
    }
    Topics topics =
        topics_of(scope, ranked, verdict_event(ranked->items[0]), &view->document->room);
    sections_add(view, &topics,
                 &(SectionOptions){.addresses = addresses, .names_event = suite->events > 1});
    GradeSet grades = {0};
    for (size_t i = 0; i < topics.lists[TOPIC_NOISE].shown.count; i++)
        grades.has[topics.lists[TOPIC_NOISE].shown.items[i].cause->grade] = true;
    grades_explain(view, grades);
    for (size_t i = 0; i < ranked->count; i++) {
        Block *scenario = block_add(view, BLOCK_VIEW, TONE_PLAIN);
        scenario->address = addresses[i];
        scenario->note = phrase_of(scope, "All scenarios");
        comparison_add(scenario, ranked->items[i]);
    }
}

void suite_add(Block *view, const Results *results)
{
    RankedSuite suite = rank_suite(view->scope, results);
    view->document->title = suite.title;
    if (block_medium(view) == MEDIUM_PAGE)
        add_for_page(view, &suite);
    else if (block_medium(view) == MEDIUM_COMMENT)
        add_for_comment(view, &suite);
    else
        add_for_terminal(view, &suite);
}
