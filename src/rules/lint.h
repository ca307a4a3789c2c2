/* Doubts about rules that are well formed: shadowed, too wide, or without evidence or a limit. */
#ifndef SYMSIFT_RULES_LINT_H
#define SYMSIFT_RULES_LINT_H

#include "rules/ruleset.h"

/* About the loaded rules from this index on. */
Problems rules_lint(Scope *scope, const RuleSet *set, size_t first);

#endif
