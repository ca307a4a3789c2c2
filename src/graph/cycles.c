/* Tarjan's search for strongly connected components, on a stack of its own. */
#include "graph/cycles.h"

#include <string.h>

typedef struct {
    uint32_t group;
    uint32_t next_arc;
    uint32_t number;        /* In the order of discovery, from 1. */
    uint32_t waiting_below; /* How many groups were waiting when it was discovered. */
} Descent;

typedef struct {
    const Graph *graph;
    Subgraph subgraph;
    CallOrder order;  /* Filled from the end, since callees finish first. */
    uint32_t *lowest; /* By group: the lowest number that it leads back to; 0 until discovered. */
    uint32_t discovered;
    Descent *path;
    uint32_t depth;
    uint32_t *waiting; /* Finished groups whose cycle is not complete yet. */
    uint32_t waiting_count;
} CycleSearch;

static bool follows(const CycleSearch *search, const Arc *arc)
{
    return !search->subgraph.follows || search->subgraph.follows(search->subgraph.context, arc);
}

static void discover(CycleSearch *search, uint32_t group)
{
    search->lowest[group] = ++search->discovered;
    search->path[search->depth++] = (Descent){group, 0, search->discovered, search->waiting_count};
}

static void finish(CycleSearch *search)
{
    const Descent *step = &search->path[--search->depth];
    search->waiting[search->waiting_count++] = step->group;
    if (search->lowest[step->group] != step->number)
        return;
    CallOrder *order = &search->order;
    order->count += search->waiting_count - step->waiting_below;
    uint32_t first = (uint32_t)(search->graph->group_count - order->count);
    for (uint32_t place = first; search->waiting_count > step->waiting_below; place++) {
        uint32_t member = search->waiting[--search->waiting_count];
        order->groups[place] = member;
        order->cycle[member] = first;
        search->lowest[member] = UINT32_MAX;
    }
}

static void search_from(CycleSearch *search, uint32_t start)
{
    if (!search->lowest[start])
        discover(search, start);
    while (search->depth) {
        Descent *step = &search->path[search->depth - 1];
        Arcs arcs = graph_callees(search->graph, step->group);
        if (step->next_arc == arcs.count) {
            finish(search);
            continue;
        }
        const Arc *arc = arcs.items[step->next_arc];
        bool is_followed = follows(search, arc);
        if (is_followed && !search->lowest[arc->callee]) {
            discover(search, arc->callee); /* This arc is seen again when the callee finishes. */
            continue;
        }
        if (is_followed && search->lowest[arc->callee] < search->lowest[step->group])
            search->lowest[step->group] = search->lowest[arc->callee];
        step->next_arc++;
    }
}

static bool is_called(const CycleSearch *search, uint32_t group)
{
    Arcs arcs = graph_callers(search->graph, group);
    for (size_t i = 0; i < arcs.count; i++)
        if (follows(search, arcs.items[i]))
            return true;
    return false;
}

static void search_all(CycleSearch *search)
{
    const Subgraph *subgraph = &search->subgraph;
    uint32_t groups = subgraph->starts ? 0 : (uint32_t)search->graph->group_count;
    for (size_t i = 0; subgraph->starts && i < subgraph->start_count; i++)
        search_from(search, subgraph->starts[i]);
    for (uint32_t group = 0; group < groups; group++)
        if (!is_called(search, group))
            search_from(search, group);
    for (uint32_t group = 0; group < groups; group++)
        search_from(search, group);
}

CallOrder graph_order(Scope *scope, const Graph *graph, Subgraph subgraph)
{
    size_t groups = graph->group_count;
    CallOrder order = {NEW(scope, uint32_t, groups), 0, NEW(scope, uint32_t, groups),
                       NEW(scope, uint32_t, groups)};
    memset(order.rank, 0xff, groups * sizeof *order.rank);
    memset(order.cycle, 0xff, groups * sizeof *order.cycle);

    Scope *scratch = scope_child(scope);
    CycleSearch search = {graph,
                          subgraph,
                          order,
                          .lowest = NEW(scratch, uint32_t, groups),
                          .path = NEW(scratch, Descent, groups),
                          .waiting = NEW(scratch, uint32_t, groups)};
    search_all(&search);
    scope_free(scratch);

    order.count = search.order.count;
    uint32_t unused = (uint32_t)(groups - order.count);
    order.groups += unused;
    for (uint32_t rank = 0; rank < order.count; rank++) {
        order.rank[order.groups[rank]] = rank;
        order.cycle[order.groups[rank]] -= unused;
    }
    return order;
}
