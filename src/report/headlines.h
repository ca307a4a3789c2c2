/* What people are shown of a result: real changes, with a library's cost folded under its caller,
 * and noise as one cause for each rule. */
#ifndef SYMSIFT_REPORT_HEADLINES_H
#define SYMSIFT_REPORT_HEADLINES_H

#include "report/events.h"

typedef struct {
    const char *name;  /* In full. */
    const char *title; /* As short as is unambiguous. */
    const char *root;
    const char *note;
    const char *libraries; /* "allocator and memcpy", if cost arose there; else "". */
    const char *calls;     /* "1,240 more allocator calls", or "". */
    const Entry *own;      /* NULL if the function's own cost is not part of it. */
    int64_t amount;
    size_t functions;
} Headline;

typedef VEC(Headline) Headlines;

/* What got slower (direction 1) or faster (-1), largest first. */
Headlines findings_of(Scope *scope, const Result *result, int direction, bool folds_libraries);

typedef struct {
    const Citation *rule;
    const char *evidence; /* Of its largest part. */
    int64_t amount;
    int64_t largest;
    size_t functions;
    bool has_more_rules; /* Rules with one summary, such as learned ones, are one cause. */
} Cause;

typedef VEC(Cause) Causes;

Causes causes_of(Scope *scope, const Result *result);

#endif
