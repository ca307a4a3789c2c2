/* States the pairs that were inferred as a few rules, and checks that those reproduce them. */
#ifndef SYMSIFT_AUTHORING_SUGGEST_H
#define SYMSIFT_AUTHORING_SUGGEST_H

#include "run/comparison.h"

typedef struct {
    const char *name;
    Rename rename;     /* For a `rename` rule... */
    Strings functions; /* ...or else for a `group`. */
    size_t pairs;
    Rename example; /* Its `from` is NULL if no pair needs this rule alone. */
    const char *evidence;
} Suggestion;

typedef struct {
    VEC(Suggestion) rules;
    const char *text; /* The rule file. */
    size_t pairs;
    size_t unreproduced;
} Suggestions;

typedef VEC(const Comparison *) Comparisons;

Suggestions suggest_rules(Scope *scope, const Comparisons *comparisons);

#endif
