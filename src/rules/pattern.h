/* A literal or a PCRE2 regex from a rule. Patterns are shared between threads; a Matcher is not. */
#ifndef SYMSIFT_RULES_PATTERN_H
#define SYMSIFT_RULES_PATTERN_H

#include "rules/prefilter.h"

typedef struct {
    const char *text;
    const char *file;
    size_t line;
    struct Regex *regex; /* NULL for a literal. */
    size_t id;     /* From 1. Equal literals in a rule set share one, and so do equal regexes. */
    int64_t ratio; /* From `follows`; else 0. */
} Pattern;

typedef VEC(Pattern) Patterns;

/* Makes the pattern a regex. It is studied and compiled on first use, because doing that for all
 * the built-in ones takes longer than reading two small profiles. */
void pattern_make_regex(Scope *scope, Pattern *pattern);
/* What a text needs for the pattern to match it, for sketch_allows(). */
Sketch pattern_sketch(const Pattern *pattern);
/* Compiles a regex now, and returns what is wrong with it, or NULL. */
const char *pattern_problem(Scope *scope, const Pattern *pattern);
/* What is wrong with $N references in a replacement for this regex, or NULL. */
const char *pattern_replacement_problem(Scope *scope, const Pattern *pattern,
                                        const char *replacement);

typedef struct Matcher Matcher;

Matcher *matcher_new(Scope *scope);
/* A literal must be the whole text; a regex may match anywhere. Reaching the match limit fails. */
bool pattern_matches(Matcher *matcher, const Pattern *pattern, const char *text);
/* Whether it is a regex that matches names of every sort. */
bool pattern_matches_everything(Matcher *matcher, const Pattern *pattern);

/* The text with each occurrence replaced, in the matcher's scope; NULL if there was none. */
const char *pattern_replace(Matcher *matcher, const Pattern *pattern, const char *text,
                            const char *replacement);

#endif
