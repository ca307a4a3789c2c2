/* Runs a rule's examples through the real passes. */
#ifndef SYMSIFT_AUTHORING_EXAMPLES_H
#define SYMSIFT_AUTHORING_EXAMPLES_H

#include "rules/ruleset.h"

/* Why the example fails, or NULL. Fails if it is not of the form that its keyword takes. */
const char *example_run(Scope *scope, const RuleSet *set, const Rule *rule,
                        const RuleLine *example);

#endif
