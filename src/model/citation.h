/* How a verdict names the rule that decided it. The rule set owns citations, and outlives results.
 */
#ifndef SYMSIFT_MODEL_CITATION_H
#define SYMSIFT_MODEL_CITATION_H

#include "base/scope.h"

/* What an excuse rests on. docs/glossary.md defines each grade. */
typedef enum { GRADE_TRACED, GRADE_MEASURED, GRADE_PRESUMED, GRADE_STATED } Grade;

typedef struct {
    const char *name;
    const char *file;
    size_t line;
    const char *why;     /* May be empty. */
    const char *summary; /* A few words for a report's line. */
} Citation;

typedef VEC(const Citation *) Citations;

static inline bool citations_have(const Citations *citations, const Citation *citation)
{
    for (size_t i = 0; i < citations->count; i++)
        if (citations->items[i] == citation)
            return true;
    return false;
}

static inline void citations_add(Scope *scope, Citations *citations, const Citation *citation)
{
    if (!citations_have(citations, citation))
        VEC_PUSH(scope, *citations, citation);
}

static inline void citations_add_all(Scope *scope, Citations *citations, const Citations *more)
{
    for (size_t i = 0; i < more->count; i++)
        citations_add(scope, citations, more->items[i]);
}

#endif
