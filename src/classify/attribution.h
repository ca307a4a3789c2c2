/* Splits the change in each function by who caused it: the given roots, or anyone else. */
#ifndef SYMSIFT_CLASSIFY_ATTRIBUTION_H
#define SYMSIFT_CLASSIFY_ATTRIBUTION_H

#include "classify/ledger.h"

typedef struct {
    Account *account;
    int64_t amount;
    const Pattern *pattern;
} Claim;

typedef VEC(Claim) Claims;

/* For each function reached from the roots, the part of its change that arose under them, if any.
 */
Claims attribution_under(Ledger *ledger, const Accounts *roots);

#endif
