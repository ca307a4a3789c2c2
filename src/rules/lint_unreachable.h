/* Finds rules that never decide anything, because another matches all that they do and wins. */
#ifndef SYMSIFT_RULES_LINT_UNREACHABLE_H
#define SYMSIFT_RULES_LINT_UNREACHABLE_H

#include "rules/ruleset.h"

typedef struct Shadows Shadows;

Shadows *shadows_new(Scope *scope, const RuleSet *set);
/* The first rule that shadows the one at this position among those loaded, or NULL. */
const Rule *shadows_find(const Shadows *shadows, size_t position);

#endif
