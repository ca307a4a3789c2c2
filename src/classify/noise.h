/* Applies the `real` and `noise` rules to a ledger. */
#ifndef SYMSIFT_CLASSIFY_NOISE_H
#define SYMSIFT_CLASSIFY_NOISE_H

#include "classify/ledger.h"

void noise_apply(Ledger *ledger);

#endif
