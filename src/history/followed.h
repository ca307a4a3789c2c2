/* What --follow found: a function's changes, for each scenario and event by itself. */
#ifndef SYMSIFT_HISTORY_FOLLOWED_H
#define SYMSIFT_HISTORY_FOLLOWED_H

#include "model/result.h"

typedef struct {
    size_t step; /* Counts the history's comparisons from 0, as Timeline.steps does. */
    const char *id;
    const char *name;
    const char *base_name; /* NULL if it was not renamed here. */
    int64_t delta, real, noise;
    const struct FollowedFunction *function;
} FollowedChange;

typedef VEC(const FollowedChange *) FollowedChanges;

/* One function, in one scenario and event. Where it has no change, it stayed as it was. */
typedef struct FollowedFunction {
    const char *name;     /* The latest. */
    const char *file;     /* NULL unless it is needed to tell namesakes apart. */
    const char *scenario; /* "" if it has no name. */
    const char *event;
    FollowedChanges changes;
    int64_t real; /* The sum. */
} FollowedFunction;

typedef struct {
    const char *query;
    FollowedChanges changes;           /* In the history's order. */
    VEC(FollowedFunction *) functions; /* Likewise, by their first changes. */
    bool has_several_events;
} Followed;

/* Its first name, and which scenario and event this is. */
const char *followed_heading(Scope *scope, const Followed *followed,
                             const FollowedFunction *function);
const char *followed_change_words(Scope *scope, const FollowedChange *change);
const char *followed_sum_words(Scope *scope, const FollowedFunction *function);
/* For standard error, or NULL. */
const char *followed_note(Scope *scope, const Followed *followed);

#endif
