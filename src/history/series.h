/* A series, in two halves: which run of each scenario follows which, and comparing them. */
#ifndef SYMSIFT_HISTORY_SERIES_H
#define SYMSIFT_HISTORY_SERIES_H

#include "history/batch.h"

/* One folder of a batch. */
typedef struct {
    Scope *keep; /* For what outlives the series: the outcome, and the commits' names. */
    BatchInputs inputs;
    const char *folder;
    BatchOutcome *outcome;
} Series;

/* ---- series.c: both add to the outcome ---- */

void series_run(Series series, History *history, TaskReader reader);
void series_requests(Series series, Visitor visitor);

/* ---- series_steps.c: judges by names alone, before any run is read ---- */

/* One scenario through the commits, under any name. */
typedef struct {
    const char *key;
    const char *name;
    bool is_original;  /* It is in the first commit. */
    SharedRun *latest; /* NULL while the scenario is missing. */
    /* For whoever compares the runs. */
    SharedRun *first_good, *last_good;
    bool is_cut; /* Its later runs cannot be compared with its earlier ones. */
} SeriesScenario;

typedef struct {
    SeriesScenario *scenario;
    SharedRun *runs[SIDES]; /* No base for a first run, and no candidate if it went missing. */
    HistoryPlace place;
    bool is_last_commit; /* The last that has a run. */
    const char *unrun;   /* The newest commit, if it has no run; else NULL. */
} SeriesStep;

/* Runs and scenarios live in `scope`. `take` must hold the runs of a step that it keeps. */
void series_steps(Scope *scope, const Series *series,
                  void (*take)(void *context, const SeriesStep *step), void *context);
/* To compare this base with the step's candidate. It points into their runs. */
Request series_request(Scope *scope, const Series *series, const SeriesStep *step,
                       const SharedRun *base);

#endif
