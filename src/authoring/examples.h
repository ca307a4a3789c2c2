/* Runs a rule's examples through the real passes. */
#ifndef SYMSIFT_AUTHORING_EXAMPLES_H
#define SYMSIFT_AUTHORING_EXAMPLES_H

#include "rules/ruleset.h"

/* What all the examples of one set share. */
typedef struct Examiner Examiner;

Examiner *examiner_new(Scope *scope, const RuleSet *set);
/* Why the example fails, or NULL. Fails if it is not of the form that its keyword takes. */
const char *example_run(Scope *scope, const Examiner *examiner, const Rule *rule,
                        const RuleLine *example);

#endif
