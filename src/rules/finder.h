/* Finds the functions that a rule's patterns name, among a given list. A function goes by its name
 * as spelled, as demangled and as normalised. Literals cost one look-up each, however many. */
#ifndef SYMSIFT_RULES_FINDER_H
#define SYMSIFT_RULES_FINDER_H

#include "model/function.h"
#include "rules/ruleset.h"

typedef VEC(const Function *) Functions;

typedef struct {
    const Function *function;
    const Pattern *pattern; /* NULL if the rule chose it by file or object alone. */
} Hit;

/* A function is there once for each pattern that names it. */
typedef VEC(Hit) Hits;

typedef struct Finder Finder;

Finder *finder_new(Scope *scope, const RuleSet *set, Functions functions);
Finder *finder_of_builds(Scope *scope, const RuleSet *set, const Builds *builds);
Hits finder_find(Finder *finder, const Patterns *patterns);

/* The functions that satisfy all of a rule's `function`, `file` and `object` lines, or all of
 * those of one of its extensions. */
Hits finder_select(Finder *finder, const Rule *rule);

/* Whether one of the patterns names the path: a literal may be all of it, or its last parts. */
bool finder_is_path(Finder *finder, const Patterns *patterns, const char *path);
/* Whether a `header` line of one of the `library` rules names the source file. */
bool finder_is_header(Finder *finder, const Rules *libraries, const char *file);

#endif
