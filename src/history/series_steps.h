/* The steps of a series: which run of each scenario follows which, judged by names alone, before
 * any is read. */
#ifndef SYMSIFT_HISTORY_SERIES_STEPS_H
#define SYMSIFT_HISTORY_SERIES_STEPS_H

#include "history/batch.h"

/* One scenario at one commit. */
typedef struct {
    Scope *scope;
    Request request; /* With only a candidate. */
    const char *commit;
    size_t position; /* Of the commit. */
    size_t holders;
    /* The rest is for whoever compares the runs. */
    Scope *profile_scope;
    const Profile *profile;
    bool is_read; /* Or found to be unreadable. */
} SeriesRun;

/* One scenario through the commits, under any name. */
typedef struct {
    const char *key;
    const char *scenario;
    bool is_original;  /* It is in the first commit. */
    SeriesRun *latest; /* NULL while the scenario is missing. */
    /* For whoever compares the runs. */
    SeriesRun *first_good, *last_good;
    bool is_cut; /* Its later runs cannot be compared with its earlier ones. */
} SeriesTrack;

typedef struct {
    SeriesTrack *track;
    SeriesRun *runs[SIDES]; /* No base for a first run, and no candidate if it went missing. */
    HistoryPlace place;
    bool is_last_commit; /* The last that has a run. */
    const char *unrun;   /* The newest commit, if it has no run; else NULL. */
} SeriesStep;

/* Runs and tracks live in `scope`. A run is freed once nothing holds it: `take` must hold those of
 * a step that it keeps. What outlives the series, such as notes, is in `keep`. */
void series_steps(Scope *keep, Scope *scope, const BatchInputs *inputs, const char *folder,
                  Strings *notes, void (*take)(void *context, const SeriesStep *step),
                  void *context);
/* Lets go of the run in `holder`, and holds this one there. Either may be NULL. */
void series_hold(SeriesRun **holder, SeriesRun *run);
/* To compare these runs, at this step. It points into them. */
Request series_request(Scope *scope, const char *folder, const SeriesStep *step,
                       const SeriesRun *base);

#endif
