/* The call graph of both builds as one. Its vertices are the pairing's groups, by their index, so a
 * renamed function is one vertex. Without a call graph in the input it has no arcs. */
#ifndef SYMSIFT_GRAPH_GRAPH_H
#define SYMSIFT_GRAPH_GRAPH_H

#include "model/link.h"

/* All calls from one group to another, on each side. No arc leads from a group to itself. */
typedef struct {
    uint32_t caller;
    uint32_t callee;
    int64_t count[SIDES];
    int64_t cost[SIDES]; /* Inclusive, so within a recursion it counts each depth again. */
} Arc;

typedef struct {
    const Arc *const *items;
    size_t count;
} Arcs;

typedef struct Graph {
    size_t group_count;
    size_t arc_count;
    const Arc *arcs; /* By caller. */

    /* For graph_callees() and graph_callers(). */
    const Arc **by_caller, **by_callee;
    uint32_t *caller_starts, *callee_starts;
} Graph;

/* Made once for a comparison, in linear time: use `pairing->graph`. */
Graph *graph_new(Scope *scope, const Pairing *pairing);

/* The arcs that leave a group. */
static inline Arcs graph_callees(const Graph *graph, uint32_t group)
{
    const uint32_t *start = &graph->caller_starts[group];
    return (Arcs){graph->by_caller + start[0], start[1] - start[0]};
}

/* The arcs that enter a group, in the order of their callers. */
static inline Arcs graph_callers(const Graph *graph, uint32_t group)
{
    const uint32_t *start = &graph->callee_starts[group];
    return (Arcs){graph->by_callee + start[0], start[1] - start[0]};
}

/* The arc between two groups, or NULL. Takes logarithmic time. */
const Arc *graph_find(const Graph *graph, uint32_t caller, uint32_t callee);

static inline size_t arc_index(const Graph *graph, const Arc *arc)
{
    return (size_t)(arc - graph->arcs);
}

/* Under --toggle-collect calls are also counted while nothing is collected, and cost nothing. */
static inline int64_t arc_collected_calls(const Arc *arc, Side side)
{
    return arc->cost[side] > 0 ? arc->count[side] : 0;
}

static inline int64_t arc_change(const Arc *arc)
{
    return count_add_capped(arc->cost[CANDIDATE], -arc->cost[BASE]);
}

static inline bool arc_is_changed(const Arc *arc)
{
    return arc->count[BASE] != arc->count[CANDIDATE] || arc->cost[BASE] != arc->cost[CANDIDATE];
}

#endif
