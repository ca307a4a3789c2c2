/* Several runs a side: a folder of profiles is one scenario's runs, and folders of those are a
 * suite. */
#ifndef SYMSIFT_DISCOVER_RUNS_H
#define SYMSIFT_DISCOVER_RUNS_H

#include "model/request.h"

/* `record` names a file RECORDED_PREFIX, the run's number, RECORDED_INFIX and the process's id. */
#define RECORDED_PREFIX "run-"
#define RECORDED_INFIX ".profile."
#define RECORDED_HEAP_INFIX ".heap." /* In its place, for a profile of DHAT's. */
/* The hidden folder that holds the runs until all have succeeded. */
#define RECORDING_IN_PROGRESS ".recording"

/* Whether `record` wrote the folder, or a folder below it. Its files can only mean runs, so the
 * caller need not be told so. */
bool runs_were_recorded(Scope *scope, const char *folder);

/* Visits the scenarios in a stable order, with ids that start with `origin`. The candidate may be
 * NULL. If the two folders are themselves the only scenario, its id is `origin`, or NULL for an
 * empty one. */
void runs_walk(Scope *scope, const char *base, const char *candidate, const char *origin,
               Visitor visitor);

#endif
