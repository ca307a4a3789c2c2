/* A folder in which each child is one commit's profile, suite or runs. */
#ifndef SYMSIFT_DISCOVER_SERIES_H
#define SYMSIFT_DISCOVER_SERIES_H

#include "discover/series_order.h"
#include "model/request.h"

/* The children that may be commits, in no useful order. The order file, which may be NULL, is not
 * one of them. */
Commits series_list(Scope *scope, const char *folder, const char *order, bool wants_heap);
/* A request for each of the commit's scenarios, with only a candidate. A commit that is no suite
 * has one, whose scenario is NULL. */
Requests series_scenarios(Scope *scope, const char *folder, const Commit *commit, bool has_runs,
                          bool wants_heap);

#endif
