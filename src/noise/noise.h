/* Moves cost from real to noise where the evidence holds. docs/noise.md has the kinds of evidence.
 */
#ifndef SYMSIFT_NOISE_NOISE_H
#define SYMSIFT_NOISE_NOISE_H

#include "noise/ledger.h"

/* Opens the ledger, which comes with its inputs set, and applies the `real` and `noise` rules. What
 * several runs show goes to the result, from `keep`. */
void noise_excuse(Ledger *ledger, Scope *keep, Result *result);

/* A fall that counts as real, but that the surroundings may have brought about: it lies in the
 * functions of a rule whose `cause` changed. `rule` found much of it. */
typedef struct {
    int64_t amount; /* Never above 0. */
    const Rule *rule;
} Windfall;

Windfall noise_find_windfall(Ledger *ledger);

#endif
