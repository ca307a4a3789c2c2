/* Compares each commit of a series with the one before, scenario by scenario.
 *
 * A worker reads one run, waits until the run before it has been read, and compares the two. So
 * each profile is read once, and kept until the next commit is done with it. The results come back
 * in order, and only then is it known whether the run before was good. If it was not, the
 * comparison is made again with the last good one. At the last commit, each scenario's first run is
 * read once more and compared with its last, which gives the drift. */
#ifndef SYMSIFT_HISTORY_SERIES_H
#define SYMSIFT_HISTORY_SERIES_H

#include "history/batch.h"

/* These two take one of the batch's folders, and add to the outcome. */
void series_run(Scope *scope, const BatchInputs *inputs, const char *folder, BatchReader reader,
                BatchOutcome *outcome);
void series_requests(Scope *scope, const BatchInputs *inputs, const char *folder, Visitor visitor,
                     BatchOutcome *outcome);

#endif
