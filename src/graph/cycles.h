/* Puts callers before their callees, and finds the cycles that stand in the way of that. */
#ifndef SYMSIFT_GRAPH_CYCLES_H
#define SYMSIFT_GRAPH_CYCLES_H

#include "graph/graph.h"

#define NOT_REACHED UINT32_MAX

/* The part of the graph to order: what the starts reach by the arcs that are followed. All zeros
 * mean the whole, starting from the groups that nothing calls. */
typedef struct {
    const uint32_t *starts;
    size_t start_count;
    bool (*follows)(const void *context, const Arc *arc);
    const void *context;
} Subgraph;

typedef struct {
    /* The groups reached. Callers come first, and the members of a cycle stand together. */
    uint32_t *groups;
    size_t count;
    uint32_t *rank; /* By group: its place in that list, or NOT_REACHED. */
    /* By group reached: its cycle's number, in the same order. A group in no cycle has its own. */
    uint32_t *cycle;
    uint32_t cycle_count;
} CallOrder;

/* Takes linear time, and no more of the C stack for a deeper graph. */
CallOrder graph_order(Scope *scope, const Graph *graph, Subgraph subgraph);

/* Without the arcs for which this holds there is no cycle, and every group is still reached. */
static inline bool arc_closes_cycle(const CallOrder *order, const Arc *arc)
{
    return order->rank[arc->caller] != NOT_REACHED &&
           order->rank[arc->caller] > order->rank[arc->callee];
}

static inline bool arc_is_in_cycle(const CallOrder *order, const Arc *arc)
{
    return order->rank[arc->caller] != NOT_REACHED && order->rank[arc->callee] != NOT_REACHED &&
           order->cycle[arc->caller] == order->cycle[arc->callee];
}

#endif
