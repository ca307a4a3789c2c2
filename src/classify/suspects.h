/* Signs that a run did not do its work, which must never pass a gate as a win. */
#ifndef SYMSIFT_CLASSIFY_SUSPECTS_H
#define SYMSIFT_CLASSIFY_SUSPECTS_H

#include "classify/ledger.h"

/* Adds each sign to the result's suspicions and to its warnings. */
void suspects_find(Ledger *ledger, Scope *keep, Result *result);

#endif
