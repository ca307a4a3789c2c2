/* Puts callers before their callees, and finds the cycles that stand in the way of that. */
#ifndef SYMSIFT_GRAPH_CYCLES_H
#define SYMSIFT_GRAPH_CYCLES_H

#include "graph/graph.h"

#define NOT_REACHED UINT32_MAX

/* The part of the graph to order. All zeros mean the whole. */
typedef struct {
    const uint32_t *starts; /* The groups to start from; NULL for all, the uncalled ones first. */
    size_t start_count;
    bool (*follows)(const void *context, const Arc *arc); /* NULL for every arc. */
    const void *context;
} Subgraph;

typedef struct {
    /* The groups reached. Callers come first, and the members of a cycle stand together. */
    uint32_t *groups;
    size_t count;
    uint32_t *rank; /* By group: its place in that list, or NOT_REACHED. */
    /* By group: the rank of the first member of its cycle. A group in no cycle is its own. */
    uint32_t *cycle;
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
    return order->rank[arc->caller] != NOT_REACHED &&
           order->cycle[arc->caller] == order->cycle[arc->callee];
}

#endif
