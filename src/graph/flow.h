/* The one way that cost is shared between a function and its callers.
 *
 * A profile has a cost for each arc, and none for a path. So an amount that arose in a function is
 * split among the arcs that enter it, in proportion to their weights. The user of a flow says which
 * groups may "pass" their amounts on to their callers. An amount goes up through those, and stops
 * at an "entry edge": an arc whose caller does not pass. A group that no entry edge leads to keeps
 * what it has. A cycle of passing groups counts as one function.
 *
 *     user                    groups that may pass      weight
 *     moves/                  what ran on one side      the cost on that side
 *     noise/under.c           all but a rule's roots    1
 *     findings/attribution.c  libraries                 the size of the change
 *     findings/stacks.c       all that have a caller    the change, or else the cost
 */
#ifndef SYMSIFT_GRAPH_FLOW_H
#define SYMSIFT_GRAPH_FLOW_H

#include "graph/cycles.h"

/* Fractions are integers, and this stands for 1. */
#define FLOW_WHOLE ((int64_t)1 << 60)

/* An arc's weight. Nothing flows along one of 0 or less. */
typedef int64_t ArcWeight(const void *context, const Arc *arc);

typedef struct {
    const Arc *arc;
    int64_t part; /* A fraction of the cost. */
} EntryEdge;

typedef VEC(EntryEdge) EntryEdges;

/* A passing group, or a cycle of them. */
typedef struct {
    const uint32_t *groups;
    size_t count;
    Arcs callers; /* The arcs that enter it and have a weight; at least one. */
} Component;

typedef struct {
    Scope *scope;
    const Graph *graph;
    const bool *may_pass;
    ArcWeight *weight;
    const void *context;
    CallOrder order;                /* Of the groups that pass. */
    Component *components;          /* By `order.cycle`, so callers come first. */
    VEC(const EntryEdges *) traced; /* For flow_entry_edges(), by component. */
} Flow;

/* `may_pass` is by group, and must outlive the flow. Takes linear time. */
Flow *flow_new(Scope *scope, const Graph *graph, const bool *may_pass, ArcWeight *weight,
               const void *context);

static inline bool flow_passes(const Flow *flow, uint32_t group)
{
    return flow->order.rank[group] != NOT_REACHED;
}

/* For a user who knows better than the weights: adds to `by_arc` what some of the component's
 * callers get of its amount, and returns the rest. */
typedef int64_t FlowSplit(void *context, const Component *component, int64_t amount,
                          int64_t *by_arc);

/* Carries all the amounts in `by_group` up at once, in linear time, and leaves there what stopped
 * at each group. Returns, by arc, what went along it. The sizes of the amounts must add up within
 * 64 bits. `split` may be NULL. */
int64_t *flow_carry(Scope *scope, const Flow *flow, int64_t *by_group, FlowSplit *split,
                    void *context);

/* By component: the entry edge that is reached by always taking the caller that got most, of
 * amounts with this sign. NULL where no caller got any. */
const Arc **flow_main_entry_edges(Scope *scope, const Flow *flow, const int64_t *by_arc, int sign);

/* The entry edges that one group's cost reaches, in the order of the arcs. Use this where it
 * matters which group an amount came from, which flow_carry() forgets. Only the largest
 * LIMIT_SHARES are followed, which keeps the time for all groups linear. */
const EntryEdges *flow_entry_edges(Flow *flow, uint32_t group);

/* value * numerator / denominator, to the nearest, for 0 <= numerator <= denominator. */
int64_t scale_to_nearest(int64_t value, int64_t numerator, int64_t denominator);
/* amount * part / FLOW_WHOLE, to the nearest. */
int64_t part_of(int64_t amount, int64_t part);

/* Splits an amount by weights that add up to `total`, with nothing lost to rounding. */
typedef struct {
    int64_t amount;
    int64_t total;
    int64_t weighed, given; /* So far. */
} Apportioner;

/* The part that goes with the next weight. */
int64_t apportion(Apportioner *apportioner, int64_t weight);

#endif
