#include "report/history.h"

#include <stdlib.h>

#include "findings/titles.h"
#include "report/events.h"

enum { COMMITS_NAMED = 3 };

typedef VEC(Course) Courses;

void history_report_count(HistoryReport *report, const Result *result)
{
    report->verdicts[verdict_of(result)]++;
    bool has_raw_rise = false;
    bool has_judged_rise = false;
    FOR_EACH_EVENT (event, result) {
        has_raw_rise |= event->totals.delta > 0;
        has_judged_rise |= result_judged(event) > 0;
    }
    report->false_alarms += has_raw_rise && !has_judged_rise;
    report->masked += has_judged_rise && !has_raw_rise;
}

const char *history_progress_words(Scope *scope, size_t done, const HistoryPlace *latest)
{
    return latest->commit ? string_format(scope, "%s compared, at commit %s of %s", COUNT(done),
                                          COUNT(latest->index + 1), COUNT(latest->commit_count))
                          : string_format(scope, "%s compared", COUNT(done));
}

const char *track_unit(const Track *track)
{
    return event_unit(&(Result){.event = track->event});
}

static bool has_drift(const Course *course)
{
    return course->history->needs.is_series && course->track->step_count;
}

static Phrase span_words(Scope *scope, const Course *course)
{
    const Track *track = course->track;
    if (!has_drift(course))
        return phrase_of(scope, "%s%s%s.", count_words(scope, track->points.count, "comparison"),
                         track->event ? ", in " : "", track->event ? track_unit(track) : "");
    Phrase words =
        phrase_of(scope, "%s %s from %s to %s, in %s. The raw change is %s.", SIGNED(track->judged),
                  track_unit(track), track->first_commit, track->last_commit,
                  count_words(scope, track->step_count, "step"), SIGNED(track->raw));
    if (track->stepwise != track->judged)
        phrase_add(scope, &words, " The steps, each with its own noise left out, add up to %s.",
                   SIGNED(track->stepwise));
    if (track->unlisted)
        phrase_add(scope, &words, " Of the drift, %s is in unlisted rows.",
                   SIGNED(track->unlisted));
    return words;
}

static Phrase course_words(Scope *scope, const Course *course)
{
    Phrase words = span_words(scope, course);
    const char *fate = track_fate_words(scope, course->track);
    if (*fate)
        phrase_add(scope, &words, " The scenario is *%s*.", fate);
    const char *renames = track_rename_words(scope, course->track);
    if (*renames)
        phrase_add(scope, &words, " It has %s.", renames);
    const char *marks = steps_marks_words(scope, course->track);
    if (*marks)
        phrase_add(scope, &words, " Steps: %s.", marks);
    return words;
}

/* How many of the kept steps are worth naming. */
static size_t steps_shown(const Block *block, const LargeSteps *steps)
{
    int64_t largest = count_abs(steps->items[0].amount);
    size_t shown = 0;
    while (shown < steps->kept &&
           (block_shows_all(block) || !amount_is_crumb(steps->items[shown].amount, largest)))
        shown++;
    return shown;
}

static int step_order(const void *left, const void *right)
{
    const LargeStep *a = left;
    const LargeStep *b = right;
    int order = ORDER(count_abs(b->amount), count_abs(a->amount));
    return order ? order : ORDER(a->point, b->point);
}

StepList steps_by_size(Scope *scope, const Track *track)
{
    StepList steps = {0};
    for (size_t i = 0; i < track->steps.kept; i++)
        if (track->steps.items[i].point == NO_POINT)
            VEC_PUSH(scope, steps, track->steps.items[i]);
    if (!track->points.count)
        return steps;
    for (size_t i = 0; i < track->points.count; i++) {
        const Point *point = &track->points.items[i];
        if (point->judged)
            VEC_PUSH(scope, steps,
                     (LargeStep){point->label, point->judged, point->summary->cause_key, i});
    }
    VEC_SORT(steps, step_order);
    return steps;
}

void add_large_step(Block *section, const Course *course, const LargeStep *step)
{
    Scope *scope = section->scope;
    const Point *point =
        step->point == NO_POINT ? NULL : VEC_AT(course->track->points, step->point);
    Block *row = block_add_amount(section, step->amount, !point || point_matters(point),
                                  phrase_of(scope, "`%s`", label_words(scope, step->label)));
    row->bar_whole = course->track->steps.items[0].amount;
    if (point)
        row->address = string_format(scope, "%s?step=%zu", course->address, step->point);
    /* A title that is a link holds only the step's name. */
    if (step->cause)
        phrase_add(scope, point ? &row->note : &row->title, "%smost of all in `%s`",
                   point ? "" : ", ", title_of(scope, step->cause));
}

static void add_large_steps(Block *view, const Course *course)
{
    const LargeSteps *steps = &course->track->steps;
    if (!steps->count)
        return;
    Block *section =
        block_say(view, BLOCK_SECTION, TONE_PLAIN, "%s",
                  has_drift(course) ? "Commits that changed it most" : "Largest steps");
    size_t shown = steps_shown(view, steps);
    if (block_medium(view) == MEDIUM_PAGE) {
        StepList all = steps_by_size(view->scope, course->track);
        for (size_t i = 0; i < all.count; i++)
            add_large_step(section, course, &all.items[i]);
        block_fold_rest(section, shown);
        return;
    }
    for (size_t i = 0; i < shown; i++)
        add_large_step(section, course, &steps->items[i]);
    if (shown < steps->count)
        block_say(section, BLOCK_FOLD, TONE_QUIET, "%s more", COUNT(steps->count - shown));
}

/* "+900 in v3, +100 in v7, and 2 more commits" */
static Phrase commits_words(const Block *block, const LargeSteps *steps)
{
    Scope *scope = block->scope;
    size_t shown = steps_shown(block, steps);
    shown = shown < COMMITS_NAMED || block_shows_all(block) ? shown : COMMITS_NAMED;
    Phrase words = {0};
    for (size_t i = 0; i < shown; i++)
        phrase_add(scope, &words, "%s%s in %s", i ? ", " : "", SIGNED(steps->items[i].amount),
                   label_words(scope, steps->items[i].label));
    if (steps->count > shown && block_medium(block) == MEDIUM_PAGE)
        phrase_add(scope, &words, "; it changed %s times in all", COUNT(steps->count));
    else if (steps->count > shown)
        phrase_add(scope, &words, ", and %s",
                   count_words(scope, steps->count - shown, "more commit"));
    return words;
}

typedef VEC(const FunctionTotal *) FunctionTotals;

static int total_order(const void *left, const void *right)
{
    const FunctionTotal *a = *(const FunctionTotal *const *)left;
    const FunctionTotal *b = *(const FunctionTotal *const *)right;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    order = order ? order : strcmp(a->function->key, b->function->key);
    order = order ? order : strcmp(a->function->file.data, b->function->file.data);
    return order ? order : strcmp(a->function->first_key, b->function->first_key);
}

static Phrase function_words(Scope *scope, const TrackedFunction *function, const char *title)
{
    if (string_equal(function->first_key, function->key))
        return phrase_of(scope, "`%s`", title);
    const char *was = title_of(scope, function->first_key);
    return phrase_of(scope, "`%s`, was `%s`", title,
                     string_equal(was, title_of(scope, function->key)) ? function->first_key : was);
}

/* Those of `all`, which is sorted, that grew (direction 1) or shrank (-1). */
static void add_functions(Block *view, const FunctionTotals *all, int direction)
{
    Scope *scope = view->scope;
    size_t most = block_room(view, direction > 0 ? SHOWN_SLOWER : SHOWN_FASTER);
    FunctionTotals shown = {0};
    VEC(Title) titles = {0};
    bool is_page = block_medium(view) == MEDIUM_PAGE;
    size_t count = 0;
    size_t large = 0;
    for (size_t i = 0; i < all->count; i++) {
        const FunctionTotal *total = all->items[i];
        const TrackedFunction *function = total->function;
        if (count_sign(total->real) != direction)
            continue;
        bool is_large = ++count <= most && (block_shows_all(view) ||
                                            !amount_is_crumb(total->real, all->items[0]->real));
        large += is_large;
        if (!is_large && !is_page)
            continue;
        VEC_PUSH(scope, shown, total);
        VEC_PUSH(scope, titles,
                 (Title){function->name.data, function->key, function->file.data, NULL});
    }
    if (!count)
        return;
    titles_choose(scope, titles.items, titles.count);
    Block *section = block_say(view, BLOCK_SECTION, TONE_PLAIN, "Functions that %s most",
                               direction > 0 ? "grew" : "shrank");
    for (size_t i = 0; i < shown.count; i++) {
        const FunctionTotal *total = shown.items[i];
        block_add_amount(section, total->real, true,
                         function_words(scope, total->function, VEC_AT(titles, i)->text))
            ->note = commits_words(view, &total->steps);
    }
    if (is_page)
        block_fold_rest(section, large);
    else if (shown.count)
        block_add_more(section, count - shown.count);
    else
        block_say(section, BLOCK_FOLD, TONE_QUIET, "%s by a little; see --all", COUNT(count));
}

static void add_causes(Block *view, const Course *course)
{
    add_large_steps(view, course);
    FunctionTotals all = {0};
    for (const Slot *slot = table_first(&course->track->functions); slot; slot = table_next(slot))
        VEC_PUSH(view->scope, all, slot->value);
    VEC_SORT(all, total_order);
    add_functions(view, &all, 1);
    add_functions(view, &all, -1);
}

static void add_chart(Block *view, const Course *course)
{
    const char *level = has_drift(course) ? "Drift" : course->is_mixed ? NULL : "Sum of real";
    add_steps_chart(view, course->history, course->track, course->address, level);
}

static void add_course(Block *view, const Course *course)
{
    Track *track = (Track *)course->track;
    add_chart(view, course);
    add_steps_remarks(view, (Tracks){&track, 1, 1});
    add_causes(view, course);
    add_steps_table(view, course->history, track);
}

static void fill_course_view(Block *view, const void *course)
{
    Block *header = block_add_titled(view, BLOCK_HEADER, TONE_PLAIN, view->title);
    block_add_titled(header, BLOCK_PARAGRAPH, TONE_PLAIN, course_words(view->scope, course));
    add_drift_gate(view, course);
    add_course(view, course);
}

void add_history_view(Block *top, Phrase title, const char *address, BlockFiller fill,
                      const void *subject)
{
    Block *view = block_add_titled(top, BLOCK_VIEW, TONE_PLAIN, title);
    view->address = address;
    view->note = phrase_of(top->scope, "Overview");
    block_defer(view, fill, subject);
}

static Phrase largest_step_words(Scope *scope, const Track *track)
{
    const LargeStep *step = &track->steps.items[0];
    if (!track->steps.count)
        return (Phrase){0};
    return phrase_of(scope, "%s in %s%s%s", SIGNED(step->amount), label_words(scope, step->label),
                     step->cause ? ": " : "", step->cause ? title_of(scope, step->cause) : "");
}

/* All that the figures of its row do not show. */
static void add_notes_cell(Block *row, const Track *track)
{
    Scope *scope = row->scope;
    bool has_failed = track->verdict == GATE_FAILED;
    const char *const notes[] = {has_failed                         ? "drift gate failed"
                                 : track->verdict == GATE_UNDECIDED ? "drift gate undecided"
                                                                    : "",
                                 track->has_failed_step ? "a step failed its gate" : "",
                                 track_fate_words(scope, track), track_rename_words(scope, track),
                                 steps_marks_words(scope, track)};
    TableCell *cell = row_add_text(row, (Phrase){0});
    for (size_t i = 0; i < LENGTH_OF(notes); i++) {
        if (*notes[i]) {
            phrase_separate(scope, &cell->text, "; ");
            phrase_add(scope, &cell->text, "%s", notes[i]);
        }
    }
    cell->tone = has_failed || track->has_failed_step ? TONE_BAD
                 : track_has_ended(track)             ? TONE_CAUTION
                                                      : TONE_PLAIN;
}

static void add_course_row(Block *table, const Course *course)
{
    Scope *scope = table->scope;
    const Track *track = course->track;
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row->address = course->address;
    row_add_text(row, course->title);
    row_add_count(row, count_known(track->judged), true);
    if (course->history->needs.is_series)
        row_add_percent(row, track->judged, track->first_total.value, true);
    if (block_medium(table) != MEDIUM_PAGE) {
        bool is_held = track->verdict == GATE_FAILED || track->verdict == GATE_UNDECIDED;
        row->note = phrase_of(scope, "%s", is_held ? gate_verdict_word(track->verdict) : "");
        row->tone = TONE_BAD;
        return;
    }
    row_add_count(row, count_known(track->raw), false);
    row_add_count(row, count_known(count_add_capped(track->raw, -track->judged)), false);
    row_add_sized(row, largest_step_words(scope, track), track->steps.items[0].amount);
    add_notes_cell(row, track);
    row->keywords = track_keywords(scope, track);
}

static void add_courses_table(Block *top, const History *history, const Courses *courses)
{
    bool is_series = history->needs.is_series;
    block_say(top, BLOCK_HEADING, TONE_PLAIN, "%s",
              is_series ? "Drift since the first commit" : "Scenarios");
    Block *table = block_add(top, BLOCK_TABLE, TONE_PLAIN);
    table->noun = "scenarios";
    table->sorted_by = 1;
    table->plain_rows = block_room(top, SHOWN_SCENARIOS);
    table_add_column(table, "Scenario", COLUMN_NAME);
    table_add_column(table, is_series ? "Drift" : "Sum of real", COLUMN_CHANGE);
    if (is_series)
        table_add_column(table, "Share", COLUMN_CHANGE);
    if (block_medium(top) == MEDIUM_PAGE) {
        table_add_column(table, "Raw", COLUMN_COUNT);
        table_add_column(table, "Noise", COLUMN_COUNT);
        table_add_column(table, "Largest step", COLUMN_SIZED);
        table_add_column(table, "Notes", COLUMN_WORDS);
    }
    for (size_t i = 0; i < courses->count; i++)
        add_course_row(table, &courses->items[i]);
}

static int verdict_rank(const Track *track)
{
    return track->verdict == GATE_FAILED      ? 3
           : track->verdict == GATE_UNDECIDED ? 2
                                              : track->has_failed_step;
}

static double share_of(const Track *track)
{
    return (double)track->judged / (double)count_max(track->first_total.value, 1);
}

/* Those that failed come first, then those that rose most. */
static int track_order(const void *left, const void *right)
{
    const Track *a = *(Track *const *)left;
    const Track *b = *(Track *const *)right;
    int order = ORDER(verdict_rank(b), verdict_rank(a));
    order = order ? order : ORDER(b->steps.count > 0, a->steps.count > 0);
    order = order ? order : ORDER(share_of(b), share_of(a));
    order = order ? order : strcmp(a->scenario, b->scenario);
    return order ? order : strcmp(a->event ? a->event : "", b->event ? b->event : "");
}

static Phrase course_title(Scope *scope, const History *history, const Track *track)
{
    if (!*track->scenario && history->needs.is_series && track->event)
        return phrase_of(scope, "%s", track_unit(track));
    Phrase title = *track->scenario ? phrase_of(scope, "`%s`", track->scenario)
                                    : phrase_of(scope, "All comparisons");
    if (history->has_several_events && track->event)
        phrase_add(scope, &title, ", %s", track_unit(track));
    return title;
}

/* On a terminal, only those that have a drift. */
static Courses courses_of(Document *document, const History *history)
{
    Scope *scope = document->top->scope;
    bool is_page = document->room.medium == MEDIUM_PAGE;
    Tracks mixed = is_page ? history_mixed_tracks(scope, history) : (Tracks){0};
    const Tracks *all = mixed.count ? &mixed : &history->tracks;
    Tracks tracks = {0};
    for (size_t i = 0; i < all->count; i++)
        if (is_page || all->items[i]->step_count)
            VEC_PUSH(scope, tracks, all->items[i]);
    VEC_SORT(tracks, track_order);
    Courses courses = {0};
    for (size_t i = 0; i < tracks.count; i++) {
        const Track *track = tracks.items[i];
        VEC_PUSH(scope, courses,
                 (Course){history, track, mixed.count > 0, course_title(scope, history, track),
                          document_address(document, "scenario", track->scenario, track->event)});
    }
    return courses;
}

static void add_course_heading(Block *top, const Course *course, bool has_view)
{
    Block *heading = block_add_titled(top, BLOCK_HEADING, TONE_PLAIN, course->title);
    heading->address = has_view ? course->address : NULL;
    heading->note = course_words(top->scope, course);
}

static void add_page(Block *top, const HistoryReport *report, const Courses *courses)
{
    bool is_alone = courses->count == 1 && !report->followed;
    if (is_alone)
        courses->items[0].address = DOCUMENT_TOP;
    for (size_t i = 0; i < courses->count; i++)
        add_drift_gate(top, &courses->items[i]);
    if (is_alone) {
        add_course_heading(top, courses->items, false);
        add_course(top, courses->items);
        return;
    }
    if (report->followed)
        add_followed_charts(top, report);
    add_steps_remarks(top, report->history->tracks);
    add_courses_table(top, report->history, courses);
    for (size_t i = 0; i < courses->count; i++) {
        const Course *course = &courses->items[i];
        add_history_view(top, course->title, course->address, fill_course_view, course);
        /* A followed function's page has charts of its own. */
        if (!report->followed && i < block_room(top, SHOWN_ITEMS)) {
            add_course_heading(top, course, true);
            add_chart(top, course);
        }
    }
}

static void add_drifts(Block *top, const History *history, const Courses *courses)
{
    if (courses->count)
        add_courses_table(top, history, courses);
    size_t most = block_room(top, SHOWN_VIEWS);
    size_t changed = 0;
    for (size_t i = 0; i < courses->count; i++) {
        const Course *course = &courses->items[i];
        if ((!course->track->steps.count && !table_count(&course->track->functions)) ||
            ++changed > most)
            continue;
        Block *view = block_add_titled(top, BLOCK_VIEW, TONE_PLAIN, course->title);
        block_add_titled(view, BLOCK_PARAGRAPH, TONE_PLAIN, span_words(top->scope, course));
        add_causes(view, course);
    }
    if (changed > most)
        block_say(top, BLOCK_PARAGRAPH, TONE_QUIET, "%s more changed; see --all.",
                  COUNT(changed - most))
            ->is_apart = true;
}

void history_document(Document *document, const HistoryReport *report)
{
    Block *top = document->top;
    Scope *scope = top->scope;
    const History *history = report->history;
    bool is_page = document->room.medium == MEDIUM_PAGE;
    if (report->followed && !is_page) {
        add_followed_list(top, report);
        return;
    }
    size_t verdicts[VERDICTS];
    memcpy(verdicts, report->verdicts, sizeof verdicts);
    const char *drift = is_page ? drift_gate_words(scope, history) : NULL;
    if (is_page && history->needs.is_series)
        count_step_verdicts(scope, history, verdicts);
    const char *summary =
        string_format(scope, "%s: %s", count_words(scope, history->step_count, "comparison"),
                      verdicts_text(scope, verdicts, VERDICTS));
    document->title = drift ? drift
                      : report->followed
                          ? string_format(scope, "Following %s", history->needs.follow)
                          : summary;
    Block *header = block_say(top, BLOCK_HEADER, drift ? TONE_BAD : TONE_PLAIN, "%s%s",
                              document->title, is_page ? "" : ".");
    header->is_apart = true;
    if (document->title != summary)
        block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN, "%s.", summary);
    if (!report->followed)
        block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN,
                  "Raw rises that were only noise: %s. Real rises that noise had masked: %s.",
                  COUNT(report->false_alarms), COUNT(report->masked));
    Courses courses = courses_of(document, history);
    if (is_page)
        add_page(top, report, &courses);
    else
        add_drifts(top, history, &courses);
}
