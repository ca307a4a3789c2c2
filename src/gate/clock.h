/* Finds a harness that chose its iterations by the clock. A slower build then gets fewer of them,
 * so the totals say nothing about either build. */
#ifndef SYMSIFT_GATE_CLOCK_H
#define SYMSIFT_GATE_CLOCK_H

#include "model/function.h"

/* A warning if one ran on either side; else NULL. */
const char *clock_doubt(Scope *scope, const Builds *builds);

#endif
