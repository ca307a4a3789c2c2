/* The ways to run many comparisons: as a suite, as a batch of stored ones, or as a series of
 * commits. None of them needs a command line. */
#ifndef SYMSIFT_HISTORY_BATCH_H
#define SYMSIFT_HISTORY_BATCH_H

#include "history/driver.h"

/* ---- suite.c ---- */

/* A result for each request, in the same order. A rename that is sure in one helps the others. */
Results suite_run(Scope *scope, const Settings *settings, const Requests *requests);

/* ---- batch.c: the comparisons under some paths, those that records name, or a series' ---- */

typedef struct {
    const Settings *settings;
    Strings paths;
    const char *records; /* These three may be NULL. */
    const char *baseline;
    const char *order;
    bool is_series;
    bool has_runs;
    bool pairs_scenarios;
    Limit drift_above;
    const bool *stops; /* Once this is true, nothing more is compared. May be NULL. */
} BatchInputs;

typedef struct {
    size_t found;
    Strings notes;    /* What was left out, for standard error. */
    Strings unjudged; /* What fails the gates, though no result does. */
} BatchOutcome;

bool batch_is_gated(const BatchInputs *inputs);
/* Each result goes into the history, and then to the reader. Fails if there is none. */
BatchOutcome batch_run(Scope *scope, const BatchInputs *inputs, History *history,
                       TaskReader reader);
/* Only visits the requests, and reads no profile unless scenarios are to be paired. */
BatchOutcome batch_list(Scope *scope, const BatchInputs *inputs, Visitor visitor);

/* ---- scenario_pairs.c: renamed benchmarks, which are missing and new with one profile ---- */

typedef struct {
    size_t requests[SIDES]; /* Of the missing scenario, and of the new one. */
} ScenarioPair;

typedef VEC(ScenarioPair) ScenarioPairs;

/* Reads the suite's profiles, but only if it has both missing and new scenarios. */
ScenarioPairs scenario_pairs_find(Scope *scope, const Settings *settings, const Requests *suite);
/* The suite, with each such pair as one request in the new scenario's place. */
Requests scenario_pairs_join(Scope *scope, const Settings *settings, const Requests *suite);

#endif
