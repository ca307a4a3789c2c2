/* What to say beside the source in a pull request: each function that got much slower, once, at the
 * line that is most likely the edit. */
#ifndef SYMSIFT_REPORT_ANNOTATIONS_H
#define SYMSIFT_REPORT_ANNOTATIONS_H

#include "model/result.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTICE } Severity;

typedef struct {
    Severity severity;
    const ChangedLine *place; /* NULL if it has none in the program's files. */
    const char *title;
    Strings message; /* Its lines. */
} Annotation;

typedef struct {
    VEC(Annotation) shown; /* The verdict on the whole, and then the worst first. */
    const char *left_out;  /* A sentence that counts the others, or NULL. */
} Annotations;

/* Takes a suite, or one result without an id. */
Annotations annotations_of(Scope *scope, const Results *results, size_t most);

#endif
