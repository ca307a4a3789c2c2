/* All that is shown at the end of a batch. */
#ifndef SYMSIFT_HISTORY_BATCH_REPORT_H
#define SYMSIFT_HISTORY_BATCH_REPORT_H

#include "history/drift.h"
#include "history/followed.h"
#include "history/timeline.h"

typedef struct {
    size_t comparisons;
    size_t counts[VERDICTS];  /* By the worst verdict among a comparison's events. */
    size_t false_alarms;      /* The raw change was a rise, and the judged one was not. */
    size_t masked;            /* The other way round. */
    Drifts drifts;            /* Ranked; none outside a series. */
    const Timeline *timeline; /* Only for a page; else NULL. */
    const Followed *followed; /* NULL without --follow. */
} BatchReport;

void batch_report_count(BatchReport *report, const Result *result);
/* "6 comparisons: 4 slower, 2 unchanged" */
const char *batch_report_summary(Scope *scope, const BatchReport *report);
/* A sentence on how often the raw change would have misled. */
const char *batch_report_noise_words(Scope *scope, const BatchReport *report);
/* The line that a terminal shows meanwhile. */
const char *batch_progress_words(Scope *scope, size_t done, const HistoryPlace *latest);

#endif
