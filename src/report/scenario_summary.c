#include "report/scenario_summary.h"

#include <stdlib.h>

static void keep_if_large(Course *course, const TimelinePoint *point)
{
    for (size_t i = 0; point && point->judged && i < COURSE_STEPS_KEPT; i++) {
        const TimelinePoint *kept = course->largest[i];
        if (!kept || count_abs(point->judged) > count_abs(kept->judged) ||
            (count_abs(point->judged) == count_abs(kept->judged) && point->step < kept->step)) {
            course->largest[i] = point;
            point = kept;
        }
    }
}

static const Drift *drift_of_line(const Drifts *drifts, const TimelineLine *line)
{
    if (!line->track || !line->event)
        return NULL;
    uint64_t key = history_key(line->track, line->event);
    const Slot *slot = table_get(&drifts->by_track, &key, sizeof key);
    return slot ? slot->value : NULL;
}

static Course course_of(Scope *scope, const BatchReport *report, size_t place, bool names_event)
{
    const TimelineLine *line = report->timeline->lines.items[place];
    const char *title = *line->scenario ? line->scenario : "All comparisons";
    if (names_event && line->event)
        title = string_format(scope, "%s, %s", title, line->event);
    Course course = {line, drift_of_line(&report->drifts, line), title, .place = place};
    for (size_t i = 0; i < line->points.count; i++) {
        const TimelinePoint *point = &line->points.items[i];
        course.judged = count_add_capped(course.judged, point->judged);
        course.raw = count_add_capped(course.raw, point->raw);
        course.errors += point->status == STATUS_ERROR;
        course.warnings += point->warnings.count > 0;
        course.renames += point->rename_count || point->base_id;
        course.has_failed |= point->gate_reasons.count > 0;
        keep_if_large(&course, point);
    }
    return course;
}

static int course_order(const void *left, const void *right)
{
    const Course *a = left;
    const Course *b = right;
    if (a->has_failed != b->has_failed)
        return a->has_failed ? -1 : 1;
    return a->judged != b->judged ? ORDER(b->judged, a->judged) : ORDER(a->place, b->place);
}

Courses courses_of(Scope *scope, const BatchReport *report)
{
    const Timeline *timeline = report->timeline;
    Strings events = {0};
    for (size_t i = 0; i < timeline->lines.count && events.count < 2; i++)
        if (timeline->lines.items[i]->event)
            strings_add_once(scope, &events, timeline->lines.items[i]->event);
    Courses courses = {0};
    for (size_t i = 0; i < timeline->lines.count; i++)
        VEC_PUSH(scope, courses, course_of(scope, report, i, events.count > 1));
    VEC_SORT(courses, course_order);
    return courses;
}

const char *course_marks_words(Scope *scope, const Course *course)
{
    const size_t counts[] = {course->errors, course->warnings, course->renames};
    static const char *const words[] = {"unreadable", "with warnings", "with renames"};
    Text text = {.scope = scope};
    for (size_t i = 0; i < LENGTH_OF(counts); i++) {
        if (counts[i]) {
            text_separate(&text, ", ");
            text_addf(&text, "%s %s", COUNT(counts[i]), words[i]);
        }
    }
    return text_string(&text);
}

const char *point_label(Scope *scope, const TimelinePoint *point)
{
    if (!point->commit)
        return point->id;
    return point->skips_commits ? string_format(scope, "%s..%s", point->base_commit, point->commit)
                                : point->commit;
}

const char *timeline_item_words(Scope *scope, TimelineItem item)
{
    return item.title ? string_format(scope, "%s %s", item.title, SIGNED(item.amount)) : "";
}

const TimelinePoint **timeline_steps(Scope *scope, const Timeline *timeline)
{
    const TimelinePoint **steps = NEW(scope, const TimelinePoint *, timeline->steps + 1);
    for (size_t i = 0; i < timeline->lines.count; i++) {
        const TimelineLine *line = timeline->lines.items[i];
        for (size_t j = 0; j < line->points.count; j++)
            steps[line->points.items[j].step] = &line->points.items[j];
    }
    return steps;
}
