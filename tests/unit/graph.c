/* The call graph, its order, and the flow of cost along it. */
#include "graph/cycles.h"
#include "graph/flow.h"
#include "support.h"

typedef struct {
    uint32_t caller, callee;
    int64_t cost;
} SketchedArc;

/* Each group is one function of the base. */
static const Graph *graph_of(size_t groups, const SketchedArc *arcs, size_t count)
{
    Pairing *pairing = NEW(scope, Pairing, 1);
    pairing->group_of[BASE] = NEW(scope, uint32_t, groups);
    for (uint32_t group = 0; group < groups; group++) {
        VEC(Edge) edges = {0};
        for (size_t i = 0; i < count; i++)
            if (arcs[i].caller == group)
                VEC_PUSH(scope, edges, (Edge){arcs[i].callee, .count = 1, .cost = arcs[i].cost});
        Function *function = NEW(scope, Function, 1);
        function->callees = (Edges){edges.items, edges.count};
        const Function **members = NEW(scope, const Function *, 1);
        members[0] = function;
        pairing->group_of[BASE][group] = group;
        VEC_PUSH(scope, pairing->groups, (Group){members, .member_count = 1});
    }
    return graph_new(scope, pairing);
}

static int64_t base_cost(const void *context, const Arc *arc)
{
    (void)context;
    return arc->cost[BASE];
}

/* 4 and 5 call the cycle of 1 and 2, which calls 0. Nothing calls 3. */
static const SketchedArc with_a_cycle[] = {{4, 1, 300},  {5, 2, 100}, {1, 2, 9000},
                                           {2, 1, 8000}, {2, 0, 50},  {0, 0, 7}};

START_TEST(callers_come_first_and_a_cycle_stands_together)
{
    const Graph *graph = graph_of(6, with_a_cycle, LENGTH_OF(with_a_cycle));
    ck_assert(graph->arc_count == 5 && !graph_find(graph, 0, 0) && !graph_find(graph, 1, 0));
    CallOrder order = graph_order(scope, graph, (Subgraph){0});
    ck_assert(order.count == 6 && order.cycle[1] == order.cycle[2]);
    size_t closing = 0;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
        ck_assert(arc_is_in_cycle(&order, arc) == (arc->cost[BASE] >= 8000));
        ck_assert(arc_is_in_cycle(&order, arc) ||
                  order.rank[arc->caller] < order.rank[arc->callee]);
        closing += arc_closes_cycle(&order, arc);
    }
    ck_assert(closing == 1);
}
END_TEST

START_TEST(cost_leaves_a_cycle_by_the_arcs_that_enter_it)
{
    const Graph *graph = graph_of(6, with_a_cycle, LENGTH_OF(with_a_cycle));
    const bool passes[] = {true, true, true, true, false, false};
    Flow *flow = flow_new(scope, graph, passes, base_cost, NULL);
    int64_t by_group[] = {41, 200, 160, 77, 5, 6};
    const int64_t *by_arc = flow_carry(scope, flow, by_group, NULL, NULL);
    ck_assert(by_arc[arc_index(graph, graph_find(graph, 4, 1))] == 301);
    ck_assert(by_arc[arc_index(graph, graph_find(graph, 5, 2))] == 100);
    ck_assert(!by_group[0] && !by_group[1] && !by_group[2] && by_group[3] == 77 &&
              by_group[4] == 5 + 301);
    ck_assert(flow_passes(flow, 0) && !flow_passes(flow, 3) && !flow_passes(flow, 4));
    ck_assert(flow_main_entry_edges(scope, flow, by_arc, 1)[flow->order.cycle[0]]->caller == 4);
    ck_assert(!flow_main_entry_edges(scope, flow, by_arc, -1)[flow->order.cycle[0]]);

    const EntryEdges *edges = flow_entry_edges(flow, 0);
    ck_assert(edges->count == 2 && edges->items[0].arc->caller == 4);
    ck_assert(part_of(400, edges->items[0].part) == 300 && !flow_entry_edges(flow, 3)->count);
}
END_TEST

/* Gives 100 to the arc from group 5, wherever there is one. */
static int64_t favour_five(void *graph, const Component *component, int64_t amount, int64_t *by_arc)
{
    for (size_t i = 0; i < component->callers.count; i++) {
        if (component->callers.items[i]->caller == 5) {
            by_arc[arc_index(graph, component->callers.items[i])] += 100;
            return amount - 100;
        }
    }
    return amount;
}

START_TEST(what_a_split_leaves_goes_by_weight)
{
    const Graph *graph = graph_of(6, with_a_cycle, LENGTH_OF(with_a_cycle));
    const bool passes[] = {true, true, true, true, false, false};
    int64_t by_group[] = {500, 0, 0, 0, 0, 0};
    flow_carry(scope, flow_new(scope, graph, passes, base_cost, NULL), by_group, favour_five,
               (void *)graph);
    ck_assert(by_group[4] == 300 && by_group[5] == 200);
}
END_TEST

START_TEST(apportioning_loses_nothing_to_rounding)
{
    Apportioner apportioner = {-INT64_MAX, .total = 7};
    int64_t sum = 0;
    for (int i = 0; i < 7; i++)
        sum += apportion(&apportioner, 1);
    ck_assert(sum == -INT64_MAX && apportion(&apportioner, 1) == 0);
}
END_TEST

TESTS_OF("graph")
{
    tcase_add_test(tests, callers_come_first_and_a_cycle_stands_together);
    tcase_add_test(tests, cost_leaves_a_cycle_by_the_arcs_that_enter_it);
    tcase_add_test(tests, what_a_split_leaves_goes_by_weight);
    tcase_add_test(tests, apportioning_loses_nothing_to_rounding);
}
