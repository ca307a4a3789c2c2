/* The rows of an entry: both sides of each file and spelling, less what a report's cut-off makes
 * uncertain.
 */
#ifndef SYMSIFT_NOISE_ROWS_H
#define SYMSIFT_NOISE_ROWS_H

#include "model/entry.h"

/* A quick test that is true for most groups: one function, with the same rows on both sides. */
bool rows_are_same(const Group *group);
/* Sets the entry's rows and delta, and says whether any row changed. */
bool rows_fill(Scope *scope, const Builds *builds, const Group *group, Entry *entry);

#endif
