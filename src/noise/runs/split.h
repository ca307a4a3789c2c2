/* Splits a group's cost over several runs into what held steady and what varied. */
#ifndef SYMSIFT_NOISE_RUNS_SPLIT_H
#define SYMSIFT_NOISE_RUNS_SPLIT_H

#include "model/link.h"
#include "noise/runs/test.h"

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

#endif
