/* One comparison, through all the passes. */
#ifndef SYMSIFT_COMPARE_COMPARISON_H
#define SYMSIFT_COMPARE_COMPARISON_H

#include "compare/load.h"
#include "compare/settings.h"
#include "model/explanation.h"
#include "names/table.h"

typedef struct {
    const Settings *settings;
    const Request *request;
    const Renames *precedents; /* From other scenarios. These two may be NULL. */
    Explanation *explanation;
    NameTable *names; /* The worker's; NULL for a fresh one. */
    bool reads_in_parallel;
    ProfilePair loaded; /* Sides that load_side() has read already, for the same events. */

    /* Set by the run. Only the result outlives the work's scope. It leads on to those of further
     * events, and the rest is left as the last event had it. */
    const Builds *builds;
    const Pairing *pairing;
    ActiveRules rules;
    Result *result;
} Comparison;

/* Fails on bad input. The result is in `keep`, and all else in `work`. */
void comparison_run(Scope *work, Scope *keep, Comparison *comparison);
/* The same for a suite or a batch, where bad input gives a result with an error. */
Result *comparison_try(Scope *keep, Comparison comparison);

#endif
