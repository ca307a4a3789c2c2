/* The overview of a history's page: a summary of each scenario, with its drift, worst first. */
#ifndef SYMSIFT_REPORT_SCENARIO_SUMMARY_H
#define SYMSIFT_REPORT_SCENARIO_SUMMARY_H

#include "history/batch_report.h"

enum { COURSE_STEPS_KEPT = 5 };

/* One scenario in one event, from the first comparison to the last. */
typedef struct {
    const TimelineLine *line;
    const Drift *drift; /* NULL outside a series, or if nothing was compared. */
    const char *title;
    size_t place;                                    /* In the timeline. */
    int64_t judged, raw;                             /* Sums. */
    size_t errors, warnings, renames;                /* How many of its points have any. */
    bool has_failed;                                 /* A gate, at any point. */
    const TimelinePoint *largest[COURSE_STEPS_KEPT]; /* By size; NULL after the last. */
} Course;

typedef VEC(Course) Courses;

Courses courses_of(Scope *scope, const BatchReport *report);
/* "1 error, 2 with warnings, 3 with renames", or "". */
const char *course_marks_words(Scope *scope, const Course *course);

/* "v3", "v1..v3" if the change may be that of a commit between, or the comparison's id. */
const char *point_label(Scope *scope, const TimelinePoint *point);
/* "parse +900", or "". */
const char *timeline_item_words(Scope *scope, TimelineItem item);
/* A point of each step, from any line. */
const TimelinePoint **timeline_steps(Scope *scope, const Timeline *timeline);

#endif
