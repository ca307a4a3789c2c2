/* Where a comparison stands in a history. */
#ifndef SYMSIFT_HISTORY_PLACE_H
#define SYMSIFT_HISTORY_PLACE_H

#include "base/table.h"
#include "model/result.h"

typedef struct {
    size_t index;         /* From 0: of its commit in a series, and else of the comparison. */
    const char *scenario; /* "" if the inputs name none. */
    const char *track;    /* The same for all of a scenario's comparisons, even if it is renamed. */
    /* These two are NULL outside a series. Unlike the others, they outlive the comparison. */
    const char *commit;
    const char *base_commit;
    size_t commit_count;
    bool skips_commits; /* Between those two lie others, with no good run of the scenario. */
} HistoryPlace;

static inline uint64_t history_key(const char *track, const char *event)
{
    return hash_mix(hash_string(track), hash_string(event));
}

/* The slot for one event of the place's scenario. */
static inline Slot *history_slot(Table *table, const HistoryPlace *place, const char *event)
{
    uint64_t key = history_key(place->track, event);
    return table_put(table, &key, sizeof key);
}

/* Whether it had another name in the base, even once both are normalised. */
static inline bool entry_was_renamed(const Entry *entry)
{
    return entry->base_key && !string_equal(entry->base_key, entry->key);
}

#endif
