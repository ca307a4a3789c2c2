#include "render/html/course.h"

#include "render/html/list.h"
#include "render/html/page.h"
#include "render/html/table.h"

enum { GROWN_SHOWN = 5, SHRUNK_SHOWN = 3, PLAIN_STEPS = 100 };

void html_add_course_chart(Text *out, const Course *course, Chart axis)
{
    const TimelineLine *line = course->line;
    /* Comparisons of different scenarios add up to nothing that means anything. */
    axis.level_title = course->drift ? "Drift" : line->track ? "Sum of real" : NULL;
    int64_t sum = 0;
    for (size_t i = 0; i < line->points.count; i++) {
        const TimelinePoint *point = &line->points.items[i];
        sum = count_add_capped(sum, point->judged);
        VEC_PUSH(out->scope, axis.points,
                 (ChartPoint){point->index, point_label(out->scope, point),
                              point->status == STATUS_COMPARED, point->raw, point->judged,
                              point->drift.known ? point->drift.value : sum,
                              point->rename_count || point->base_id, point->warnings.count > 0,
                              point->status == STATUS_ERROR || point->status == STATUS_MISSING});
    }
    html_add_chart(out, &axis);
}

static bool point_matters(const TimelinePoint *point)
{
    return point->verdict == VERDICT_SLOWER || point->verdict == VERDICT_FASTER;
}

static void add_largest(Text *out, const Course *course, const char *address)
{
    Scope *scope = out->scope;
    if (!course->largest[0])
        return;
    list_begin_section(out, "Largest steps", (MaybeCount){0}, false, NULL);
    for (size_t i = 0; i < COURSE_STEPS_KEPT && course->largest[i]; i++) {
        const TimelinePoint *point = course->largest[i];
        size_t place = (size_t)(point - course->line->points.items);
        list_add_item(out,
                      &(ListItem){count_known(point->judged), point_matters(point),
                                  .name = point_label(scope, point),
                                  .address = string_format(scope, "%s?step=%zu", address, place),
                                  .note = timeline_item_words(scope, point->main_cause),
                                  .largest = course->largest[0]->judged});
    }
    list_end_section(out);
}

static void add_functions(Text *out, const Drift *drift, int direction)
{
    Scope *scope = out->scope;
    size_t total = 0;
    DriftFunctions functions = drift_functions(
        scope, drift, direction, direction > 0 ? GROWN_SHOWN : SHRUNK_SHOWN, true, &total);
    if (!functions.count)
        return;
    list_begin_section(out,
                       direction > 0 ? "Functions that grew most" : "Functions that shrank most",
                       (MaybeCount){0}, false,
                       string_format(scope, "%s of %s", COUNT(functions.count), COUNT(total)));
    for (size_t i = 0; i < functions.count; i++) {
        const DriftFunction *function = functions.items[i];
        list_add_item(out, &(ListItem){count_known(function->amount), true, .name = function->title,
                                       .note = drift_steps_words(scope, &function->steps, false)});
    }
    list_end_section(out);
}

void html_add_course_causes(Text *out, const Course *course, const char *address)
{
    add_largest(out, course, address);
    if (course->drift) {
        add_functions(out, course->drift, 1);
        add_functions(out, course->drift, -1);
    }
}

static void add_items(Text *out, const char *heading, const TimelineItems *kept, size_t count,
                      bool are_renames)
{
    ListItems items = {0};
    for (size_t i = 0; i < kept->count; i++)
        VEC_PUSH(out->scope, items,
                 (ListItem){count_known(kept->items[i].amount), .is_unsigned = are_renames,
                            .name = kept->items[i].title});
    if (kept->count < count)
        VEC_PUSH(
            out->scope, items,
            (ListItem){.note = string_format(out->scope, "%s more", COUNT(count - kept->count))});
    list_add_short(out, heading, &items);
}

static const char *details_of(Scope *scope, const TimelinePoint *point)
{
    Text out = {.scope = scope};
    html_add_between(&out, "<p>Compared with <code>", point->base_commit, "</code>.</p>");
    html_add_between(&out, "<p>The scenario was <code>", point->base_id, "</code>.</p>");
    html_add_between(&out, "<p class=\"remarks alarm\">", point->error, "</p>");
    page_add_remarks(&out, "alarm", "Gate failed", &point->gate_reasons);
    page_add_remarks(&out, "caution", "Gate undecided", &point->gate_doubts);
    page_add_remarks(&out, "caution", "Warning", &point->warnings);
    add_items(&out, "Findings", &point->findings, point->finding_count, false);
    add_items(&out, "Renamed", &point->renames, point->rename_count, true);
    if (point->main_noise.title) {
        text_add(&out, "<h3>Main noise</h3>");
        list_add_item(&out, &(ListItem){count_known(point->main_noise.amount),
                                        .lead = point->main_noise.title});
    }
    if (!point->finding_count && point->status == STATUS_COMPARED)
        text_add(&out, "<p>No function has a real change.</p>");
    return text_string(&out);
}

static void add_step(DataGrid *grid, const TimelinePoint *point)
{
    Scope *scratch = scope_child(grid->out->scope);
    bool is_compared = point->status == STATUS_COMPARED;
    Text cause = {.scope = scratch};
    text_add(&cause, point->error ? point->error : timeline_item_words(scratch, point->main_cause));
    if (point->warnings.count) {
        text_separate(&cause, "; ");
        text_addf(&cause, "%s warning%s", COUNT(point->warnings.count),
                  PLURAL(point->warnings.count));
    }
    Text words = {.scope = scratch};
    for (size_t i = 0; i < point->findings.count; i++)
        text_addf(&words, "%s ", point->findings.items[i].title);
    for (size_t i = 0; i < point->renames.count; i++)
        text_addf(&words, "%s ", point->renames.items[i].title);
    const GridCell cells[] = {
        {point_label(scratch, point), count_known((int64_t)point->step)},
        {verdict_words(point->verdict), count_known(VERDICTS - point->verdict)},
        grid_count(point->judged, is_compared),
        grid_count(point->raw, is_compared),
        {NULL, point->drift},
        {.text = text_string(&cause)},
        {.text = timeline_item_words(scratch, point->main_noise)}};
    grid_add(grid, &(GridRow){cells, NULL, details_of(scratch, point), words.data,
                              point_matters(point), point->verdict < VERDICT_NEW});
    scope_free(scratch);
}

void html_add_course_steps(Text *out, const Course *course, bool is_series)
{
    bool has_noise = false;
    for (size_t i = 0; i < course->line->points.count; i++)
        has_noise |= course->line->points.items[i].main_noise.title != NULL;
    const GridColumn columns[] = {{is_series ? "Commit" : "Comparison", GRID_ORDER},
                                  {"Verdict", GRID_VERDICT},
                                  {"Real", GRID_CHANGE},
                                  {"Raw", GRID_COUNT},
                                  {is_series ? "Drift" : NULL, GRID_COUNT},
                                  {"Main cause", GRID_WORDS},
                                  {has_noise ? "Main noise" : NULL, GRID_WORDS}};
    DataGrid grid = {"steps", columns, LENGTH_OF(columns), .plain_rows = PLAIN_STEPS};
    text_add(out, "<h2>Every step <span class=\"note\">real is all that is not noise, unlisted "
                  "rows too</span></h2>\n");
    grid_begin(&grid, out);
    for (size_t i = 0; i < course->line->points.count; i++)
        add_step(&grid, &course->line->points.items[i]);
    grid_end(&grid);
}
