/* Measured noise: the changes that several runs of each build cannot tell from chance. */
#ifndef SYMSIFT_NOISE_RUNS_MEASURED_H
#define SYMSIFT_NOISE_RUNS_MEASURED_H

#include "noise/ledger.h"

/* Excuses what is measured noise, and sets the result's intervals. Returns false, and excuses
 * nothing, unless a side has several runs. */
bool measured_apply(Ledger *ledger, Scope *keep, Result *result);

#endif
