/* One function's changes through a history, under every name that it has had.
 *
 * A later rename can reveal an earlier name, so no change can be ruled out until the end. The
 * changes wait in a temporary file, and only the renames are kept in memory. */
#ifndef SYMSIFT_RUN_FOLLOW_H
#define SYMSIFT_RUN_FOLLOW_H

#include "model/result.h"

typedef struct {
    size_t place; /* Of its comparison in the history. */
    const char *id;
    const char *name;
    const char *base_name; /* NULL if it was not renamed here. */
    int64_t delta, real, noise;
} Change;

typedef VEC(Change) Changes;
typedef struct Follower Follower;

/* The query is a name as spelled, normalised or shortened or, if none is, a part of one. */
Follower *follower_new(Scope *scope, const char *query);
void follower_add(Follower *follower, const Result *result);
Changes follower_finish(Follower *follower);

#endif
