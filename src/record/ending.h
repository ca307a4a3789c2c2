/* What the way in which a process ended says about a run. */
#ifndef SYMSIFT_RECORD_ENDING_H
#define SYMSIFT_RECORD_ENDING_H

#include "base/table.h"
#include "read/manifest.h"

/* A status is as waitpid() gives it. */

/* Whether a process that the command started has failed, whatever its parent made of that. Other
 * statuses than 0 may be part of a script's work, as that of a grep that finds nothing is. */
bool ending_is_failure(int status);
/* Words that follow the program's name. */
const char *ending_text(Scope *scope, int status);

/* Counts one run's endings, each of which is listed once, in a table of those of all runs. */
void endings_add_run(Table *counts, const Strings *texts);
Endings endings_list(Scope *scope, const Table *counts, size_t runs);
/* The endings of two sets of runs, taken as one. */
Endings endings_join(Scope *scope, const Endings *first, const Endings *second);

#endif
