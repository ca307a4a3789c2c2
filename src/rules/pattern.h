/* A literal or a PCRE2 regex from a rule. Patterns are shared between threads; a Matcher is not. */
#ifndef SYMSIFT_RULES_PATTERN_H
#define SYMSIFT_RULES_PATTERN_H

#include <stdint.h>

#include "base/text.h"

/* The set of a text's characters, ignoring case, and its first character. Comparing two of these
 * rules out most regexes without running them. */
typedef struct {
    uint64_t characters;
    char first;
} Sketch;

Sketch sketch_of(const char *text);

typedef struct {
    const char *text;
    const char *file;
    size_t line;
    struct Regex *regex; /* NULL for a literal. */
    size_t literal_id;   /* Equal literals in a rule set share one. */
    int64_t ratio;       /* From `follows`; else 0. */
    Sketch required;     /* Of the literal in every match; `first` is 0 unless it is anchored. */
} Pattern;

static inline bool pattern_may_match(const Pattern *pattern, const Sketch *sketch)
{
    const Sketch *required = &pattern->required;
    return (!required->first || required->first == sketch->first) &&
           !(required->characters & ~sketch->characters);
}

typedef VEC(Pattern) Patterns;

/* Makes the pattern a regex. It is compiled on first use, because compiling all the built-in ones
 * takes longer than reading two small profiles. */
void pattern_make_regex(Scope *scope, Pattern *pattern);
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
