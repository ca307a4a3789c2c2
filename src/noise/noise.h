/* Applies the `real` and `noise` rules to a ledger. */
#ifndef SYMSIFT_NOISE_NOISE_H
#define SYMSIFT_NOISE_NOISE_H

#include "noise/ledger.h"

/* Marks what the `real` rules choose. It comes before all noise. */
void noise_keep_real(Ledger *ledger);
/* Applies the stated or the traced rules to what is still real. */
void noise_apply(Ledger *ledger, Grade grade);
/* Applies the presumed rules, which share one budget. It comes after all other noise. */
void noise_presume(Ledger *ledger);

/* What is still real of a fall in the functions that a rule's `cause` bears on, where that cause
 * changed: the surroundings may have brought it about. `rule` found much of it. */
typedef struct {
    int64_t amount; /* Never above 0. */
    const Rule *rule;
} Windfall;

Windfall noise_find_windfall(Ledger *ledger);

#endif
