/* Each step of a scenario, on a page: in its chart, and in a table whose rows open. */
#include "findings/titles.h"
#include "report/causes.h"
#include "report/history.h"
#include "report/renames.h"

/* A page holds every step of a history, so it keeps only the largest items of each. */
enum { ITEMS_KEPT = 20, ITEMS_IN_SIGHT = 5, PLAIN_STEPS = 100 };

static Strings copy_all(Scope *scope, Strings strings)
{
    Strings copy = {0};
    for (size_t i = 0; i < strings.count; i++)
        VEC_PUSH(scope, copy, string_copy(scope, strings.items[i]));
    return copy;
}

static StepItem item_of(Scope *scope, const char *title, int64_t amount)
{
    return (StepItem){string_copy(scope, title), amount};
}

/* Each with its net, since one finding of a rework may be far larger than the change. */
static void keep_clusters(Scope *keep, Scope *scratch, StepSummary *summary, const Result *result)
{
    const Cluster *leading = result_leading_cluster(result);
    VEC(const Cluster *) kept = {0};
    for (size_t i = 0; i < result->clusters.count && i < ITEMS_KEPT; i++)
        VEC_PUSH(scratch, kept, &result->clusters.items[i]);
    size_t count = kept.count;
    if (leading)
        VEC_PUSH(scratch, kept, leading);
    const char **titles = titles_of_clusters(scratch, kept.items, kept.count);
    summary->findings.count = result->clusters.count;
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(keep, summary->findings.largest, item_of(keep, titles[i], kept.items[i]->real));
    if (leading) {
        summary->main_cause = item_of(keep, titles[count], leading->real);
        summary->cause_key = string_copy(keep, leading->lead->key);
    }
}

static void keep_causes(Scope *keep, Scope *scratch, StepSummary *summary, const Result *result)
{
    keep_clusters(keep, scratch, summary, result);
    Causes noise = causes_of(scratch, result);
    if (noise.count) {
        summary->main_noise = item_of(keep, noise.items[0].title, noise.items[0].amount);
        summary->main_grade = noise.items[0].grade;
    }
    Renamings renamings = renames_worth_showing(scratch, result);
    summary->renames.count = renamings.count;
    for (size_t i = 0; i < renamings.count && i < ITEMS_KEPT; i++)
        VEC_PUSH(keep, summary->renames.largest,
                 item_of(keep, rename_title(scratch, renamings.items[i].title),
                         renamings.items[i].amount));
}

const StepSummary *step_summarise(Scope *keep, const HistoryPlace *place, const Result *result)
{
    Scope *scratch = scope_child(keep);
    StepSummary *summary = NEW(keep, StepSummary, 1);
    *summary = (StepSummary){string_copy(keep, result->id),
                             string_copy(keep, result->base_id),
                             place->base_commit,
                             string_copy(keep, result->error),
                             verdict_in_event(result),
                             result_gate_verdict(result),
                             .warnings = copy_all(keep, result_other_warnings(scratch, result)),
                             .gate_reasons = copy_all(keep, result->gate.reasons)};
    if (summary->verdict == VERDICT_UNDECIDED)
        summary->gate_doubts = copy_all(keep, result->gate.doubts);
    keep_causes(keep, scratch, summary, result);
    scope_free(scratch);
    return summary;
}

const char *label_words(Scope *scope, StepLabel label)
{
    return label.since ? string_format(scope, "%s..%s", label.since, label.name) : label.name;
}

bool point_matters(const Point *point)
{
    return point->summary->verdict == VERDICT_SLOWER || point->summary->verdict == VERDICT_FASTER;
}

static bool has_rename(const Point *point)
{
    return point->summary->renames.count || point->summary->base_id;
}

const char *steps_marks_words(Scope *scope, const Track *track)
{
    static const char *const words[] = {"unreadable", "with warnings"};
    size_t counts[LENGTH_OF(words)] = {0};
    for (size_t i = 0; i < track->points.count; i++) {
        const Point *point = &track->points.items[i];
        counts[0] += point->status == STATUS_ERROR;
        counts[1] += point->summary->warnings.count > 0;
    }
    Text text = {.scope = scope};
    for (size_t i = 0; i < LENGTH_OF(words); i++) {
        if (counts[i]) {
            text_separate(&text, ", ");
            text_addf(&text, "%s %s", COUNT(counts[i]), words[i]);
        }
    }
    return text_string(&text);
}

static const Point *last_point(const Track *track)
{
    return VEC_AT(track->points, track->points.count - 1);
}

bool track_has_ended(const Track *track)
{
    return last_point(track)->status == STATUS_MISSING || last_point(track)->status == STATUS_ERROR;
}

const char *track_fate_words(Scope *scope, const Track *track)
{
    Strings words = {0};
    if (!*track->scenario) /* It joins several scenarios, or has no name to lose. */
        return "";
    if (track_has_ended(track)) {
        const Point *since = last_point(track);
        while (since > track->points.items && since[-1].status == since->status)
            since--;
        VEC_PUSH(scope, words,
                 string_format(scope, "%s since %s", verdict_words(since->summary->verdict),
                               since->label.name));
    }
    for (size_t i = track->points.count; i--;) {
        const Point *point = &track->points.items[i];
        if (point->summary->base_id)
            VEC_PUSH(scope, words,
                     string_format(scope, "renamed from %s in %s", point->summary->base_id,
                                   point->label.name));
    }
    return strings_join(scope, &words, "; ");
}

const char *track_rename_words(Scope *scope, const Track *track)
{
    const Point *latest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < track->points.count; i++) {
        count += track->points.items[i].summary->renames.count;
        latest = track->points.items[i].summary->renames.count ? &track->points.items[i] : latest;
    }
    if (!latest)
        return "";
    return string_format(scope, "%s%s %s in %s", count_words(scope, count, "rename"),
                         count > 1 ? ", such as" : ":",
                         latest->summary->renames.largest.items[0].title, latest->label.name);
}

static void add_titles(Text *words, const StepItems *items)
{
    for (size_t i = 0; i < items->largest.count; i++)
        text_addf(words, " %s", items->largest.items[i].title);
}

const char *track_keywords(Scope *scope, const Track *track)
{
    Text words = {.scope = scope};
    text_add(&words, gate_keyword(track->verdict));
    for (size_t i = 0; i < track->points.count; i++)
        add_titles(&words, &track->points.items[i].summary->renames);
    return text_string(&words);
}

static void gather_remarks(Table *seen, const char *id, Strings remarks, Strings *into)
{
    Scope *scope = seen->scope;
    for (size_t i = 0; i < remarks.count; i++) {
        const char *remark = remarks.items[i];
        if (table_put_string(seen, remark)->number++)
            continue;
        const char *prefix = string_format(scope, "%s: ", id);
        VEC_PUSH(scope, *into,
                 string_format(scope, "%s%s", string_starts(remark, prefix) ? "" : prefix, remark));
    }
}

void add_steps_remarks(Block *view, Tracks tracks)
{
    Strings errors = {0};
    Strings reasons = {0};
    Strings doubts = {0};
    Strings warnings = {0};
    for (size_t i = 0; i < tracks.count; i++) {
        Table seen = {.scope = view->scope};
        for (size_t j = 0; j < tracks.items[i]->points.count; j++) {
            const StepSummary *step = tracks.items[i]->points.items[j].summary;
            const char *error = step->error;
            gather_remarks(&seen, step->id, (Strings){&error, error != NULL, 1}, &errors);
            gather_remarks(&seen, step->id, step->gate_reasons, &reasons);
            gather_remarks(&seen, step->id, step->gate_doubts, &doubts);
            gather_remarks(&seen, step->id, step->warnings, &warnings);
        }
    }
    block_add_remarks(view, TONE_BAD, "Unreadable", errors, SHOWN_REASONS);
    block_add_remarks(view, TONE_BAD, "Gate failed", reasons, SHOWN_REASONS);
    block_add_remarks(view, TONE_CAUTION, "Gate undecided", doubts, SHOWN_REASONS);
    block_add_remarks(view, TONE_CAUTION, "Warning", warnings, SHOWN_WARNINGS);
}

Chart *add_history_chart(Block *view, const History *history, const char *address)
{
    Chart *chart = NEW(view->scope, Chart, 1);
    *chart = (Chart){address, history->index_count, label_words(view->scope, history->first),
                     .last = label_words(view->scope, history->last)};
    block_add(view, BLOCK_CHART, TONE_PLAIN)->chart = chart;
    return chart;
}

void add_steps_chart(Block *view, const History *history, const Track *track, const char *address,
                     const char *level_title)
{
    Chart *chart = add_history_chart(view, history, address);
    chart->level_title = level_title;
    int64_t sum = 0;
    for (size_t i = 0; i < track->points.count; i++) {
        const Point *point = &track->points.items[i];
        sum = count_add_capped(sum, point->judged);
        VEC_PUSH(view->scope, chart->points,
                 (ChartPoint){point->label.index, label_words(view->scope, point->label),
                              point->status == STATUS_COMPARED, point->raw, point->judged,
                              point->drift.known ? point->drift.value : sum, has_rename(point),
                              point->summary->warnings.count > 0,
                              point->status == STATUS_ERROR || point->status == STATUS_MISSING});
    }
}

static void add_items(Block *row, const char *title, const StepItems *items, bool are_sizes)
{
    if (!items->count)
        return;
    Block *section = block_say(row, BLOCK_SECTION, TONE_PLAIN, "%s", title);
    for (size_t i = 0; i < items->largest.count; i++) {
        StepItem item = items->largest.items[i];
        block_add_amount(section, item.amount, false, phrase_of(row->scope, "`%s`", item.title))
            ->is_unsigned = are_sizes;
    }
    block_fold_rest(section, ITEMS_IN_SIGHT);
    if (items->count > items->largest.count)
        section->note = phrase_of(row->scope, "the %s largest of %s", COUNT(items->largest.count),
                                  COUNT(items->count));
}

static void add_step_details(Block *row, const void *subject)
{
    const Point *point = subject;
    const StepSummary *step = point->summary;
    if (step->base_commit)
        block_say(row, BLOCK_PARAGRAPH, TONE_PLAIN, "Compared with `%s`.", step->base_commit);
    if (step->base_id)
        block_say(row, BLOCK_PARAGRAPH, TONE_PLAIN, "The scenario was `%s`.", step->base_id);
    if (step->error)
        block_say(row, BLOCK_PARAGRAPH, TONE_BAD, "%s", step->error);
    block_add_remarks(row, TONE_BAD, "Gate failed", step->gate_reasons, SHOWN_REASONS);
    block_add_remarks(row, TONE_CAUTION, "Gate undecided", step->gate_doubts, SHOWN_REASONS);
    block_add_remarks(row, TONE_CAUTION, "Warning", step->warnings, SHOWN_WARNINGS);
    add_items(row, "Findings", &step->findings, false);
    add_items(row, "Renamed", &step->renames, true);
    if (step->main_noise.title)
        block_add_amount(block_say(row, BLOCK_SECTION, TONE_PLAIN, "Main noise"),
                         step->main_noise.amount, false,
                         phrase_of(row->scope, "%s", step->main_noise.title));
    if (!step->findings.count && point->status == STATUS_COMPARED)
        block_say(row, BLOCK_PARAGRAPH, TONE_PLAIN, "No function has a real change.");
}

static Phrase item_words(Scope *scope, StepItem item)
{
    return item.title ? phrase_of(scope, "%s %s", item.title, SIGNED(item.amount)) : (Phrase){0};
}

static Phrase cause_words(Scope *scope, const StepSummary *step)
{
    Phrase words =
        step->error ? phrase_of(scope, "%s", step->error) : item_words(scope, step->main_cause);
    if (step->warnings.count) {
        phrase_separate(scope, &words, "; ");
        phrase_add(scope, &words, "%s", count_words(scope, step->warnings.count, "warning"));
    }
    return words;
}

static Phrase rename_words(Scope *scope, const StepSummary *step)
{
    Phrase words = {0};
    if (step->base_id)
        phrase_add(scope, &words, "the scenario, from `%s`", step->base_id);
    if (step->renames.count) {
        phrase_separate(scope, &words, "; ");
        phrase_add(scope, &words, "`%s`", step->renames.largest.items[0].title);
    }
    if (step->renames.count > 1)
        phrase_add(scope, &words, ", the largest of %s", COUNT(step->renames.count));
    return words;
}

static const char *keywords_of(Scope *scope, const StepSummary *step)
{
    Text words = {.scope = scope};
    text_add(&words, gate_keyword(step->gate));
    add_titles(&words, &step->findings);
    add_titles(&words, &step->renames);
    return text_string(&words);
}

/* Those that a table of steps has only if it needs them. */
typedef struct {
    bool drift, noise, renames;
} StepColumns;

static void add_step_row(Block *table, const Point *point, StepColumns has)
{
    Scope *scope = table->scope;
    const StepSummary *step = point->summary;
    bool is_compared = point->status == STATUS_COMPARED;
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row_add_text(row, phrase_of(scope, "`%s`", label_words(scope, point->label)))->value =
        count_known((int64_t)point->label.index);
    TableCell *verdict = row_add_text(row, phrase_of(scope, "%s", verdict_words(step->verdict)));
    verdict->value = count_known(VERDICTS - step->verdict);
    verdict->tone = step->verdict < VERDICT_NEW ? TONE_BAD : TONE_PLAIN;
    row_add_count(row, (MaybeCount){point->judged, is_compared}, point_matters(point));
    row_add_count(row, (MaybeCount){point->raw, is_compared}, false);
    if (has.noise)
        row_add_count(row, (MaybeCount){count_add_capped(point->raw, -point->judged), is_compared},
                      false);
    if (has.drift)
        row_add_count(row, point->drift, false);
    row_add_sized(row, cause_words(scope, step), step->main_cause.amount);
    if (has.noise)
        row_add_sized(row, item_words(scope, step->main_noise), step->main_noise.amount);
    if (has.renames)
        row_add_text(row, rename_words(scope, step));
    row->keywords = keywords_of(scope, step);
    block_defer(row, add_step_details, point);
}

void add_steps_table(Block *view, const History *history, const Track *track)
{
    bool is_series = history->needs.is_series;
    StepColumns has = {.drift = is_series};
    GradeSet grades = {0};
    for (size_t i = 0; i < track->points.count; i++) {
        const Point *point = &track->points.items[i];
        bool has_noise = point->summary->main_noise.title != NULL;
        has.noise |= has_noise;
        grades.has[point->summary->main_grade] |= has_noise;
        has.renames |= has_rename(point);
    }
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "Every step")->note =
        phrase_of(view->scope, "real is all that is not noise, unlisted rows too");
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table->noun = "steps";
    table->plain_rows = PLAIN_STEPS;
    table_add_column(table, is_series ? "Commit" : "Comparison", COLUMN_ORDER);
    table_add_column(table, "Verdict", COLUMN_VERDICT);
    table_add_column(table, "Real", COLUMN_CHANGE);
    table_add_column(table, "Raw", COLUMN_COUNT);
    if (has.noise)
        table_add_column(table, "Noise", COLUMN_COUNT);
    if (has.drift)
        table_add_column(table, "Drift", COLUMN_COUNT);
    table_add_column(table, "Main cause", COLUMN_SIZED);
    if (has.noise)
        table_add_column(table, "Main noise", COLUMN_SIZED);
    if (has.renames)
        table_add_column(table, "Renamed", COLUMN_WORDS);
    for (size_t i = 0; i < track->points.count; i++)
        add_step_row(table, &track->points.items[i], has);
    grades_explain(view, grades);
}
