/* Mistakes in how the two sides were recorded or given, which would otherwise read as a change. */
#ifndef SYMSIFT_COMPARE_INPUT_CHECKS_H
#define SYMSIFT_COMPARE_INPUT_CHECKS_H

#include "compare/load.h"
#include "model/function.h"
#include "model/result.h"

/* Fails if two of a run's paths lead to one file, which would double its costs. */
void inputs_refuse_repeats(Scope *scope, const Strings *paths);
/* Fails if one side's run was stopped early, which would read as a change. If both were, returns a
 * warning that must fail a gate; else NULL. */
const char *inputs_check_finished(Scope *scope, ProfilePair profiles);
/* Gives one event's result the readers' warnings, and what makes the sides hard to compare. */
void inputs_warn(Scope *keep, const Request *request, ProfilePair profiles, Result *result);
/* If most of the work grew or shrank by one factor, a warning that says so; else NULL. */
const char *inputs_iterations_warning(Scope *scope, const Builds *builds);
/* Sets what the result's percentages are of, once it has its totals. A total that the user gave
 * serves only where the input states none. */
void inputs_settle_base_total(Scope *keep, const Builds *builds, MaybeCount given, Result *result);

#endif
