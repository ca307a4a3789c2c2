/* Values are taken as they stand, to the end of the line. This finds the habits of other formats,
 * such as quotes and trailing comments, which make a value that no profile holds. */
#ifndef SYMSIFT_RULES_LINT_VALUES_H
#define SYMSIFT_RULES_LINT_VALUES_H

#include "rules/rule.h"

/* What the line's author probably meant, and how to write it; or NULL. */
const char *slip_in(Scope *scope, const Rule *rule, const RuleLine *line);

#endif
