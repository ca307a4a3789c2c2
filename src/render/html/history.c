#include "render/html/history.h"

#include "render/html/course.h"
#include "render/html/followed.h"
#include "render/html/list.h"
#include "render/html/page.h"
#include "render/html/table.h"

enum { CHARTS_IN_OVERVIEW = 6, PLAIN_COURSES = 200 };

typedef struct {
    Page page;
    const BatchReport *report;
    Courses courses;
    const TimelinePoint **steps;
    Strings course_addresses, followed_addresses;
} HistoryPage;

/* Every chart has the same axis, so that they line up. */
static Chart axis_of(const HistoryPage *history, const char *address)
{
    const Timeline *timeline = history->report->timeline;
    Scope *scope = history->page.out->scope;
    const TimelinePoint *first = history->steps[0];
    return (Chart){address, timeline->indexes,
                   first->base_commit ? first->base_commit : point_label(scope, first),
                   .last = point_label(scope, history->steps[timeline->steps - 1])};
}

static const char *course_words(Scope *scope, const Course *course)
{
    size_t count = course->line->points.count;
    const char *marks = course_marks_words(scope, course);
    const char *unit = course->line->unit;
    const char *span = course->drift
                           ? drift_span_words(scope, course->drift)
                           : string_format(scope, "%s comparison%s%s%s.", COUNT(count),
                                           PLURAL(count), unit ? ", in " : "", unit ? unit : "");
    return *marks ? string_format(scope, "%s Steps: %s.", span, marks) : span;
}

static const char *remark_at(Scope *scope, const TimelinePoint *point, const char *remark)
{
    const char *prefix = string_format(scope, "%s: ", point->id);
    return string_starts(remark, prefix) ? remark : string_format(scope, "%s%s", prefix, remark);
}

/* Each remark once for a scenario, with the first step that has it. */
static void add_remarks(Text *out, const Course *courses, size_t count)
{
    Scope *scope = out->scope;
    Strings lists[4] = {0};
    for (size_t i = 0; i < count; i++) {
        Table seen = {.scope = scope};
        for (size_t j = 0; j < courses[i].line->points.count; j++) {
            const TimelinePoint *point = &courses[i].line->points.items[j];
            const char *error = point->error;
            const Strings remarks[] = {{&error, error != NULL, 1},
                                       point->gate_reasons,
                                       point->gate_doubts,
                                       point->warnings};
            for (size_t kind = 0; kind < LENGTH_OF(lists); kind++)
                for (size_t k = 0; k < remarks[kind].count; k++)
                    if (!table_put_string(&seen, remarks[kind].items[k])->number++)
                        VEC_PUSH(scope, lists[kind],
                                 remark_at(scope, point, remarks[kind].items[k]));
        }
    }
    page_add_remarks(out, "alarm", "Unreadable", &lists[0]);
    page_add_remarks(out, "alarm", "Gate failed", &lists[1]);
    page_add_remarks(out, "caution", "Gate undecided", &lists[2]);
    page_add_remarks(out, "caution", "Warning", &lists[3]);
}

static void add_header(Text *out, const char *title, bool is_name, const char *words)
{
    text_add(out, "<header><h1>");
    if (is_name)
        html_add_name(out, title);
    else
        html_add_text(out, title);
    html_add_between(out, "</h1><p>", words, "</p></header>\n");
}

/* `address` may be NULL. */
static void add_heading(Text *out, const char *address, const char *title, const char *words)
{
    text_add(out, "<h2>");
    if (address)
        html_add_link(out, address, title);
    else
        html_add_name(out, title);
    html_add_between(out, " <span class=\"note\">", words, "</span></h2>\n");
}

static void add_followed_overview(const HistoryPage *history)
{
    Text *out = history->page.out;
    const Followed *followed = history->report->followed;
    ListItems others = {0};
    for (size_t i = 0; i < followed->functions.count; i++) {
        const FollowedFunction *function = followed->functions.items[i];
        const char *address = *VEC_AT(history->followed_addresses, i);
        const char *heading = followed_heading(out->scope, followed, function);
        if (i >= CHARTS_IN_OVERVIEW) {
            VEC_PUSH(out->scope, others,
                     (ListItem){count_known(function->real), .name = heading, .address = address});
            continue;
        }
        add_heading(out, address, heading, followed_sum_words(out->scope, function));
        html_add_followed_chart(out, function, history->steps, axis_of(history, address));
    }
    list_add_short(out, "More functions and scenarios", &others);
}

static void add_course_row(DataGrid *grid, const Course *course, const char *address)
{
    Scope *scope = grid->out->scope;
    const TimelinePoint *largest = course->largest[0];
    const char *step = "";
    if (largest)
        step = string_format(scope, "%s in %s%s%s", SIGNED(largest->judged),
                             point_label(scope, largest), largest->main_cause.title ? ": " : "",
                             largest->main_cause.title ? largest->main_cause.title : "");
    const GridCell cells[] = {
        {.text = course->title},
        grid_count(course->judged, true),
        grid_percent(scope, course->judged, course->drift ? course->drift->first_total.value : 0),
        grid_count(course->raw, true),
        {.text = step},
        {.text = course_marks_words(scope, course)}};
    grid_add(grid, &(GridRow){cells, address, .matters = true});
}

static void add_courses_overview(const HistoryPage *history)
{
    Text *out = history->page.out;
    bool is_series = history->report->timeline->is_series;
    const GridColumn columns[] = {{"Scenario", GRID_NAME},
                                  {is_series ? "Drift" : "Sum of real", GRID_CHANGE},
                                  {is_series ? "Share" : NULL, GRID_CHANGE},
                                  {"Raw", GRID_COUNT},
                                  {"Largest step", GRID_WORDS},
                                  {"Steps", GRID_WORDS}};
    DataGrid grid = {"scenarios", columns, LENGTH_OF(columns), 1, .plain_rows = PLAIN_COURSES};
    text_add(out, "<h2>Scenarios</h2>\n");
    grid_begin(&grid, out);
    for (size_t i = 0; i < history->courses.count; i++)
        add_course_row(&grid, &history->courses.items[i], *VEC_AT(history->course_addresses, i));
    grid_end(&grid);
    /* A followed function's page has charts of its own. */
    for (size_t i = 0;
         !history->report->followed && i < history->courses.count && i < CHARTS_IN_OVERVIEW; i++) {
        const Course *course = &history->courses.items[i];
        const char *address = *VEC_AT(history->course_addresses, i);
        add_heading(out, address, course->title, course_words(out->scope, course));
        html_add_course_chart(out, course, axis_of(history, address));
    }
}

static void add_course(const HistoryPage *history, const Course *course, const char *address)
{
    Text *out = history->page.out;
    html_add_course_chart(out, course, axis_of(history, address));
    add_remarks(out, course, 1);
    html_add_course_causes(out, course, address);
    html_add_course_steps(out, course, history->report->timeline->is_series);
}

static void add_overview(HistoryPage *history, const char *title, bool is_one_course)
{
    const BatchReport *report = history->report;
    Text *out = history->page.out;
    Scope *scope = out->scope;
    page_view_begin(&history->page, PAGE_HOME, NULL);
    add_header(out, title, false,
               report->followed ? string_format(scope, "%s.", batch_report_summary(scope, report))
                                : batch_report_noise_words(scope, report));
    if (is_one_course) {
        const Course *course = VEC_AT(history->courses, 0);
        add_heading(out, NULL, course->title, course_words(scope, course));
        add_course(history, course, PAGE_HOME);
    } else {
        if (report->followed) {
            html_add_between(out, "<p class=\"remarks caution\">",
                             followed_note(scope, report->followed), "</p>\n");
            add_followed_overview(history);
        }
        add_remarks(out, history->courses.items, history->courses.count);
        add_courses_overview(history);
    }
    page_view_end(&history->page);
}

static void add_views(HistoryPage *history)
{
    Page *page = &history->page;
    Text *out = page->out;
    const Followed *followed = history->report->followed;
    for (size_t i = 0; followed && i < followed->functions.count; i++) {
        const FollowedFunction *function = followed->functions.items[i];
        const char *address = *VEC_AT(history->followed_addresses, i);
        page_view_begin(page, address, "Overview");
        add_header(out, followed_heading(out->scope, followed, function), true,
                   followed_sum_words(out->scope, function));
        html_add_followed_chart(out, function, history->steps, axis_of(history, address));
        html_add_followed_changes(out, function, history->steps);
        page_view_end(page);
    }
    for (size_t i = 0; i < history->courses.count; i++) {
        const Course *course = &history->courses.items[i];
        const char *address = *VEC_AT(history->course_addresses, i);
        page_view_begin(page, address, "Overview");
        add_header(out, course->title, true, course_words(out->scope, course));
        add_course(history, course, address);
        page_view_end(page);
    }
}

static void choose_addresses(HistoryPage *history)
{
    Scope *scope = history->page.out->scope;
    const Followed *followed = history->report->followed;
    for (size_t i = 0; followed && i < followed->functions.count; i++) {
        const FollowedFunction *function = followed->functions.items[i];
        VEC_PUSH(scope, history->followed_addresses,
                 page_address(&history->page, "function", function->name, function->scenario));
    }
    for (size_t i = 0; i < history->courses.count; i++) {
        const TimelineLine *line = history->courses.items[i].line;
        VEC_PUSH(scope, history->course_addresses,
                 page_address(&history->page, "scenario", line->scenario, line->event));
    }
}

void render_html_history(Text *out, const BatchReport *report)
{
    Scope *scope = out->scope;
    const char *title = report->followed
                            ? string_format(scope, "Following %s", report->followed->query)
                            : batch_report_summary(scope, report);
    HistoryPage history = {page_begin(out, title), report, courses_of(scope, report),
                           .steps = timeline_steps(scope, report->timeline)};
    bool is_one_course = history.courses.count == 1 && !report->followed;
    choose_addresses(&history);
    add_overview(&history, title, is_one_course);
    if (!is_one_course)
        add_views(&history);
    page_end(&history.page);
}
