/* Measured noise: the changes that several runs of each build cannot tell from chance. */
#ifndef SYMSIFT_NOISE_RUNS_MEASURED_H
#define SYMSIFT_NOISE_RUNS_MEASURED_H

#include "noise/ledger.h"
#include "noise/runs/statistics.h"

/* Excuses what is measured noise, and sets the result's intervals. Returns false, and excuses
 * nothing, unless a side has several runs. */
bool measured_apply(Ledger *ledger, Scope *keep, Result *result);

/* split.c: a group's cost over several runs, as what held steady and what varied. */

typedef struct {
    double range;    /* Of its whole cost, on the side where that varied more. */
    double steady;   /* The change in what held steady, which is real. */
    const char *how; /* What held steady, if that changed. */
    RunCosts varied; /* The rest of its cost. */
} RunSplit;

/* Whether any function with cost in the group cost more in one run of its side than in another. */
bool group_varied(const Builds *builds, const Group *group);
/* Adds its cost in each run, times 1 or -1. */
void group_add_costs(RunCosts *sum, const Group *group, double sign);
RunSplit group_split(Scope *scope, const Builds *builds, const Group *group);

/* places.c: the instructions or lines of a noisy function that cost the same in every run. */

/* Sets the cost, on each side, of the group's steady places. Both are 0 if its runs are too few to
 * tell, or a side names no places. */
void steady_places_cost(Scope *scope, const Builds *builds, const Group *group, double cost[SIDES]);

#endif
