/* Tarjan's search for strongly connected components, on a stack of its own. */
#include "graph/cycles.h"

#include <string.h>

/* A group on the path of the search. */
typedef struct {
    uint32_t group;
    uint32_t arcs_done;
    uint32_t number;        /* In the order of discovery, from 1. */
    uint32_t waiting_below; /* How many groups were waiting when it was discovered. */
} Descent;

typedef struct {
    Scope *scope;
    const Graph *graph;
    Subgraph subgraph;
    CallOrder order;  /* Filled and numbered from the end, since callees finish first. */
    uint32_t *lowest; /* By group: the lowest number that it leads back to; 0 until discovered. */
    uint32_t discovered;
    VEC(Descent) path;
    VEC(uint32_t) waiting; /* Finished groups whose cycle is not complete yet. */
} CycleSearch;

static bool follows(const CycleSearch *search, const Arc *arc)
{
    return !search->subgraph.follows || search->subgraph.follows(search->subgraph.context, arc);
}

static void discover(CycleSearch *search, uint32_t group)
{
    search->lowest[group] = ++search->discovered;
    VEC_PUSH(search->scope, search->path,
             (Descent){group, 0, search->discovered, (uint32_t)search->waiting.count});
}

static void note_call(CycleSearch *search, uint32_t caller, uint32_t callee)
{
    if (search->lowest[callee] < search->lowest[caller])
        search->lowest[caller] = search->lowest[callee];
}

static void finish(CycleSearch *search)
{
    const Descent *step = &search->path.items[--search->path.count];
    VEC_PUSH(search->scope, search->waiting, step->group);
    if (search->lowest[step->group] != step->number) {
        note_call(search, step[-1].group, step->group);
        return;
    }
    CallOrder *order = &search->order;
    order->count += search->waiting.count - step->waiting_below;
    uint32_t *place = &order->groups[search->graph->group_count - order->count];
    for (; search->waiting.count > step->waiting_below; place++) {
        *place = search->waiting.items[--search->waiting.count];
        order->cycle[*place] = order->cycle_count;
        search->lowest[*place] = UINT32_MAX;
    }
    order->cycle_count++;
}

static void search_from(CycleSearch *search, uint32_t start)
{
    if (!search->lowest[start])
        discover(search, start);
    while (search->path.count) {
        Descent *step = &search->path.items[search->path.count - 1];
        Arcs arcs = graph_callees(search->graph, step->group);
        const Arc *arc = step->arcs_done < arcs.count ? arcs.items[step->arcs_done++] : NULL;
        if (!arc)
            finish(search);
        else if (!follows(search, arc))
            continue;
        else if (search->lowest[arc->callee])
            note_call(search, step->group, arc->callee);
        else
            discover(search, arc->callee);
    }
}

static void search_all(CycleSearch *search)
{
    const Subgraph *subgraph = &search->subgraph;
    uint32_t groups = subgraph->follows ? 0 : (uint32_t)search->graph->group_count;
    for (size_t i = 0; i < subgraph->start_count; i++)
        search_from(search, subgraph->starts[i]);
    for (uint32_t group = 0; group < groups; group++)
        if (!graph_callers(search->graph, group).count)
            search_from(search, group);
    for (uint32_t group = 0; group < groups; group++)
        search_from(search, group);
}

CallOrder graph_order(Scope *scope, const Graph *graph, Subgraph subgraph)
{
    size_t groups = graph->group_count;
    Scope *scratch = scope_child(scope);
    CycleSearch search = {scratch,
                          graph,
                          subgraph,
                          {NEW(scope, uint32_t, groups), .rank = NEW(scope, uint32_t, groups),
                           .cycle = NEW(scope, uint32_t, groups)},
                          .lowest = NEW(scratch, uint32_t, groups)};
    search_all(&search);
    scope_free(scratch);

    CallOrder order = search.order;
    order.groups += groups - order.count;
    memset(order.rank, 0xff, groups * sizeof *order.rank);
    for (uint32_t rank = 0; rank < order.count; rank++) {
        uint32_t group = order.groups[rank];
        order.rank[group] = rank;
        order.cycle[group] = order.cycle_count - 1 - order.cycle[group];
    }
    return order;
}
