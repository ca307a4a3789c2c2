/* The rules that `rules suggest` offers. */
#ifndef SYMSIFT_REPORT_SUGGESTIONS_H
#define SYMSIFT_REPORT_SUGGESTIONS_H

#include "model/link.h"

typedef struct {
    const char *name;
    Rename rename;     /* For a `rename` rule... */
    Strings functions; /* ...or else for a `group`. */
    size_t pairs;
    Rename example; /* Its `from` is NULL if no pair needs this rule alone. */
    const char *evidence;
} Suggestion;

typedef VEC(Suggestion) SuggestionList;

typedef struct {
    SuggestionList rules;
    SuggestionList hints; /* For near misses. The file has them as comments. */
    const char *text;     /* The rule file. */
    size_t pairs;
    size_t unreproduced;
} Suggestions;

/* For standard error, or NULL. */
const char *suggestions_warning(Scope *scope, const Suggestions *suggestions);

#endif
