/* The syntax of rule files. */
#ifndef SYMSIFT_RULES_PARSE_H
#define SYMSIFT_RULES_PARSE_H

#include "base/source.h"
#include "rules/rule.h"

typedef VEC(Rule *) ParsedRules;

/* Returns the file's sound rules, in `scope`, and adds to `problems` all that is wrong with the
 * rest. A trusted file's regexes are not compiled to check them. */
ParsedRules rules_parse(Scope *scope, Source *source, bool is_trusted, Problems *problems);

const char *rule_kind_word(RuleKind kind);

#endif
