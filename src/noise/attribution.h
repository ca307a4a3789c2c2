/* Splits the change in each function by who caused it: the given roots, or anyone else. */
#ifndef SYMSIFT_NOISE_ATTRIBUTION_H
#define SYMSIFT_NOISE_ATTRIBUTION_H

#include "noise/trial.h"

/* For each function that the roots reach, the part of its change that arose under them. */
Claims attribution_under(Ledger *ledger, const Accounts *roots);

#endif
