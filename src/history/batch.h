/* Finds a history's comparisons and runs them: those under some paths, those that records name, or
 * the steps of a series. */
#ifndef SYMSIFT_HISTORY_BATCH_H
#define SYMSIFT_HISTORY_BATCH_H

#include "history/drift.h"
#include "history/workers.h"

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
    void *context;
    /* On any thread, once the result is complete; may be NULL. */
    void (*prepare)(void *context, Task *task);
    /* On the caller's thread, in order. The task is freed afterwards. */
    void (*finish)(void *context, Task *task);
} BatchReader;

typedef struct {
    size_t found;
    Strings notes;    /* What was left out, for standard error. */
    Strings unjudged; /* What fails the gates, though no result does. */
    Drifts drifts;    /* Of a series, ranked. */
} BatchOutcome;

bool batch_is_gated(const BatchInputs *inputs);
/* Both fail if there is nothing to compare. */
BatchOutcome batch_run(Scope *scope, const BatchInputs *inputs, BatchReader reader);
/* Reads no profile, unless scenarios are to be paired. */
BatchOutcome batch_list(Scope *scope, const BatchInputs *inputs, Visitor visitor);

#endif
