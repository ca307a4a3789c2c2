#include "graph/graph.h"

typedef struct {
    const Pairing *pairing;
    Arc *arcs; /* NULL while the arcs are only counted. */
    uint32_t count;
    uint32_t *latest; /* By callee: one more than the index of the latest arc to it. */
} ArcMaker;

static void add_member(ArcMaker *maker, uint32_t caller, uint32_t first, const Function *member)
{
    Side side = member->side;
    for (size_t i = 0; i < member->callees.count; i++) {
        const Edge *edge = &member->callees.items[i];
        uint32_t callee = maker->pairing->group_of[side][edge->other];
        if (callee == caller)
            continue;
        if (maker->latest[callee] <= first)
            maker->latest[callee] = ++maker->count;
        if (!maker->arcs)
            continue;
        Arc *arc = &maker->arcs[maker->latest[callee] - 1];
        arc->caller = caller;
        arc->callee = callee;
        arc->count[side] = count_add_capped(arc->count[side], edge->count);
        arc->cost[side] = count_add_capped(arc->cost[side], edge->cost);
    }
}

static uint32_t make_arcs(Scope *scope, const Pairing *pairing, Arc *arcs)
{
    Scope *scratch = scope_child(scope);
    ArcMaker maker = {pairing, arcs, .latest = NEW(scratch, uint32_t, pairing->groups.count)};
    for (uint32_t caller = 0; caller < pairing->groups.count; caller++) {
        const Group *group = &pairing->groups.items[caller];
        uint32_t first = maker.count;
        for (size_t i = 0; i < group->member_count; i++)
            add_member(&maker, caller, first, group->members[i]);
    }
    scope_free(scratch);
    return maker.count;
}

/* Two counting sorts. The second leaves each group's callees in the order of the groups, whichever
 * side called them first, so that a swap of the sides changes no order. */
static void index_arcs(Graph *graph)
{
    for (size_t i = 0; i < graph->arc_count; i++) {
        graph->caller_starts[graph->arcs[i].caller]++;
        graph->callee_starts[graph->arcs[i].callee]++;
    }
    for (size_t i = 0; i < graph->group_count; i++) {
        graph->caller_starts[i + 1] += graph->caller_starts[i];
        graph->callee_starts[i + 1] += graph->callee_starts[i];
    }
    for (size_t i = graph->arc_count; i-- > 0;)
        graph->by_callee[--graph->callee_starts[graph->arcs[i].callee]] = &graph->arcs[i];
    for (size_t i = graph->arc_count; i-- > 0;)
        graph->by_caller[--graph->caller_starts[graph->by_callee[i]->caller]] = graph->by_callee[i];
}

Graph *graph_new(Scope *scope, const Pairing *pairing)
{
    size_t groups = pairing->groups.count;
    size_t count = make_arcs(scope, pairing, NULL);
    Arc *arcs = NEW(scope, Arc, count);
    make_arcs(scope, pairing, arcs);
    Graph *graph = NEW(scope, Graph, 1);
    *graph = (Graph){groups,
                     count,
                     arcs,
                     NEW(scope, const Arc *, count),
                     NEW(scope, const Arc *, count),
                     NEW(scope, uint32_t, groups + 1),
                     NEW(scope, uint32_t, groups + 1)};
    index_arcs(graph);
    return graph;
}

const Arc *graph_find(const Graph *graph, uint32_t caller, uint32_t callee)
{
    Arcs arcs = graph_callees(graph, caller);
    size_t low = 0;
    size_t high = arcs.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (arcs.items[middle]->callee < callee)
            low = middle + 1;
        else
            high = middle;
    }
    return low < arcs.count && arcs.items[low]->callee == callee ? arcs.items[low] : NULL;
}
