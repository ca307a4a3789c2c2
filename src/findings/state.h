/* Changes in a library's cost that its own state can cause, with no change in the caller. */
#ifndef SYMSIFT_FINDINGS_STATE_H
#define SYMSIFT_FINDINGS_STATE_H

#include "findings/attribution.h"

/* Cancels what some unchanged callers gained against what others lost. The sum stays. */
void state_net_callers(Attribution *attribution);
/* What the library's rule says of its state, if the group calls it as before; else NULL. */
const char *state_remark(const Attribution *attribution, uint32_t group, const Charge *charge);

#endif
