#include "pair/score/features.h"

typedef struct {
    uint32_t shared, equal_calls;
    int other_share;
    /* Of shared callers alone. */
    int same_slots; /* Two for each whose calls before and after both agree. */
    bool is_only_slot;
} NeighbourOverlap;

static void add_shared(NeighbourOverlap *overlap, const Neighbour *a, const Neighbour *b)
{
    overlap->shared++;
    overlap->equal_calls += a->calls == b->calls;
    overlap->same_slots += (a->before == b->before) + (a->after == b->after);
    overlap->is_only_slot |=
        a->before == b->before && a->after == b->after && a->crowd == 1 && b->crowd == 1;
}

static NeighbourOverlap overlap_of(const Neighbours *a, const Neighbours *b)
{
    NeighbourOverlap overlap = {0};
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = ORDER(a->items[i].group, b->items[j].group);
        if (!order)
            add_shared(&overlap, &a->items[i], &b->items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    int64_t all = (int64_t)(a->count + b->count);
    overlap.other_share = share_of(all - 2L * overlap.shared, all);
    return overlap;
}

void features_of_neighbours(const Portrait *base, const Portrait *candidate, Evidence *evidence)
{
    NeighbourOverlap callers = overlap_of(&base->callers, &candidate->callers);
    evidence->callers = callers.shared;
    evidence_set(evidence, FEATURE_OTHER_CALLERS, callers.other_share);
    evidence_set(evidence, FEATURE_SAME_SLOT, share_of(callers.same_slots, 2L * callers.shared));
    evidence_flag(evidence, FEATURE_ONLY_SLOT, callers.is_only_slot);

    NeighbourOverlap callees = overlap_of(&base->callees, &candidate->callees);
    evidence->callees = callees.shared;
    evidence_set(evidence, FEATURE_CALLEES, bits_of(1 + (int64_t)callees.equal_calls));
    evidence_set(evidence, FEATURE_OTHER_CALLEES, callees.other_share);
}
