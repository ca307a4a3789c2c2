/* Knows a function from one comparison to the next: across renames, moves to other files, and
 * builds in other folders. A function that takes a name which another gave up is a different one.
 * Drift, --follow, the charts and derived thresholds all go by this. */
#ifndef SYMSIFT_HISTORY_TRACKER_H
#define SYMSIFT_HISTORY_TRACKER_H

#include "base/sets.h"
#include "base/table.h"
#include "model/result.h"

typedef struct {
    Set set; /* Outside a chain, two may turn out to be one; set_root() then stands for both. */
    const char *first_key, *key;
    Text name, file; /* The latest. */
    bool is_gone;    /* It cost nothing in the last candidate that listed it. */
    /* The numbers of the last comparison that listed it, and of the last that renamed it. */
    size_t seen_in, renamed_in;
} TrackedFunction;

/* Start one as `Tracker tracker = {.by_key.scope = scope, .is_chain = ...}`. */
typedef struct {
    Table by_key;
    /* Each comparison's base is the candidate of the one before, as in a series. Otherwise they
     * come in any order, so an old name may turn up again on the function that had it. */
    bool is_chain;
    bool tracks_entries; /* All that changed in any way, and not only those with a finding. */
    size_t comparisons;
} Tracker;

/* The function behind each of a result's entries and findings. An entry may have none. */
typedef struct {
    TrackedFunction **of_entries, **of_findings;
} TrackedResult;

/* Takes the next comparison, in one event. The lists are in `scratch`, and the functions last as
 * long as the tracker. */
TrackedResult tracker_add(Scope *scratch, Tracker *tracker, const Result *result);

#endif
