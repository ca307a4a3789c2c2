/* Opens an account for each group, and moves cost from real to noise where the evidence holds.
 * docs/noise.md has the kinds of evidence. */
#ifndef SYMSIFT_NOISE_CLASSIFY_H
#define SYMSIFT_NOISE_CLASSIFY_H

#include "noise/ledger.h"

/* The ledger comes with its inputs set. Warnings and suspicions go to the result, from `keep`. */
void classify(Ledger *ledger, Scope *keep, Result *result);

#endif
