/* The instructions or lines of a noisy function that cost the same in every run. */
#ifndef SYMSIFT_NOISE_RUNS_PLACES_H
#define SYMSIFT_NOISE_RUNS_PLACES_H

#include "model/link.h"

/* Sets the cost, on each side, of the group's steady places. Both are 0 if its runs are too few to
 * tell, or a side names no places. */
void steady_places_cost(Scope *scope, const Builds *builds, const Group *group, double cost[SIDES]);

#endif
