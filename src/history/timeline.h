/* A history as a chart shows it: for each scenario and event, a line with a point for each
 * comparison. It keeps a few short texts for each, and no result. */
#ifndef SYMSIFT_HISTORY_TIMELINE_H
#define SYMSIFT_HISTORY_TIMELINE_H

#include "history/place.h"
#include "report/verdict.h"

enum { TIMELINE_FINDINGS_KEPT = 5, TIMELINE_RENAMES_KEPT = 3 };

/* A finding, a cause of noise or a rename, in a few words. */
typedef struct {
    const char *title; /* NULL if there is none. */
    int64_t amount;
} TimelineItem;

typedef VEC(TimelineItem) TimelineItems;

/* One comparison, in one event. The figures are 0 unless the status is STATUS_COMPARED. */
typedef struct {
    size_t step;  /* Its comparison's number, from 0. */
    size_t index; /* Along the axis: its commit's number in a series, and else the step. */
    const char *id;
    const char *base_id;              /* NULL unless the scenario was renamed here. */
    const char *commit, *base_commit; /* NULL outside a series. */
    bool skips_commits;               /* The change may be that of a commit between those two. */
    Status status;
    Verdict verdict;
    const char *error;
    int64_t raw, judged, noise;
    MaybeCount base_total;
    MaybeCount drift;
    TimelineItem main_cause, main_noise;
    TimelineItems findings; /* The largest, of finding_count. */
    size_t finding_count;
    TimelineItems renames; /* The largest moves, of rename_count. */
    size_t rename_count;
    Strings warnings;
    Strings gate_reasons;
    Strings gate_doubts; /* Only if the gate is undecided. */
} TimelinePoint;

typedef struct {
    const char *scenario; /* Its latest name, or "". */
    const char *event;    /* NULL if none of its points was compared. */
    const char *unit;
    VEC(TimelinePoint) points;
    const char *track; /* As in HistoryPlace; NULL if it joins unrelated comparisons. */
} TimelineLine;

/* Start one as `Timeline timeline = {.by_track.scope = scope}`. */
typedef struct {
    Table by_track;
    VEC(TimelineLine *) lines; /* In the order that they began. */
    size_t steps;
    size_t indexes; /* One more than the largest index. */
    bool is_series;
} Timeline;

void timeline_add(Timeline *timeline, const HistoryPlace *place, const Result *result);
/* If no scenario came twice, as in a folder of stored reports, makes one line for each event. */
void timeline_finish(Timeline *timeline);

#endif
