/* Finds the benchmarks that were renamed: a missing scenario and a new one with the same profile.
 */
#ifndef SYMSIFT_HISTORY_SCENARIO_PAIRS_H
#define SYMSIFT_HISTORY_SCENARIO_PAIRS_H

#include "compare/settings.h"

typedef struct {
    size_t requests[SIDES]; /* Of the missing scenario, and of the new one. */
} ScenarioPair;

typedef VEC(ScenarioPair) ScenarioPairs;

/* Reads the suite's profiles, but only if it has both missing and new scenarios. */
ScenarioPairs scenario_pairs_find(Scope *scope, const Settings *settings, const Requests *suite);
/* The suite, with each such pair as one request in the new scenario's place. */
Requests scenario_pairs_join(Scope *scope, const Settings *settings, const Requests *suite);

#endif
