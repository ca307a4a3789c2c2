/* What the profiles of a side add up to, and the one check that makes all later sums safe. */
#ifndef SYMSIFT_NORMALISE_SUMS_H
#define SYMSIFT_NORMALISE_SUMS_H

#include "model/function.h"

/* Fills in everything about the builds but their functions. */
void sums_settle(Scope *scope, Builds *builds, const Reading *reading);

#endif
