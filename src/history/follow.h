/* One function's changes through a history, under every name that it has had.
 *
 * A later rename can reveal an earlier name, so no change can be ruled out until the end. The
 * changes wait in a temporary file, and only the renames are kept in memory. */
#ifndef SYMSIFT_HISTORY_FOLLOW_H
#define SYMSIFT_HISTORY_FOLLOW_H

#include "history/followed.h"
#include "history/place.h"

typedef struct Follower Follower;

/* The query is a name as spelled, normalised or shortened or, if none is, a part of one. */
Follower *follower_new(Scope *scope, const char *query);
void follower_add(Follower *follower, const HistoryPlace *place, const Result *result);
const Followed *follower_finish(Follower *follower);

#endif
