/* Writes a thresholds file from a history: for each scenario and event, a fence around the
 * noise that is left in its judged changes. docs/history.md gives the method. */
#ifndef SYMSIFT_HISTORY_DERIVE_THRESHOLDS_H
#define SYMSIFT_HISTORY_DERIVE_THRESHOLDS_H

#include "history/place.h"

typedef struct Fences Fences;

Fences *fences_new(Scope *scope);
void fences_add(Fences *fences, const HistoryPlace *place, const Result *result);
/* Returns a warning if some scenario had too little history, and else NULL. */
const char *fences_write(Fences *fences, Text *out);

#endif
