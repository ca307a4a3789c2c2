/* What a change of rules does to a history: new results held against stored ones. */
#ifndef SYMSIFT_AUTHORING_AGAINST_H
#define SYMSIFT_AUTHORING_AGAINST_H

#include "base/source.h"
#include "base/table.h"
#include "model/result.h"

typedef struct {
    const char *id;
    const char *before, *after;
    int64_t judged_before, judged_after;
} Flip;

/* Cost that changed sides because of one rule. */
typedef struct {
    const char *rule;
    int64_t amount; /* The sum of sizes, so that a gain and a loss do not cancel. */
    size_t entries;
    Strings ids;
} Shift;

typedef VEC(Shift) Shifts;

typedef struct {
    Scope *scope;
    Table stored; /* By id. */
    size_t compared;
    VEC(Flip) flips;
    Shifts excused;
    Shifts made_real;
    Strings added, lost;
} Review;

/* Reads the JSON lines of an earlier batch. */
Review *review_new(Scope *scope, Source *stored);
void review_add(Review *review, const Result *result);
/* Notes the lost ids, and sorts. */
void review_finish(Review *review);

#endif
