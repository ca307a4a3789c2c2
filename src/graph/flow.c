#include "graph/flow.h"

#include "base/limits.h"
#include "base/sort.h"

int64_t scale_to_nearest(int64_t value, int64_t numerator, int64_t denominator)
{
    __extension__ __int128 size = (__int128)count_abs(value) * numerator + denominator / 2;
    return count_sign(value) * (int64_t)(size / denominator);
}

int64_t part_of(int64_t amount, int64_t part)
{
    return scale_to_nearest(amount, part, FLOW_WHOLE);
}

int64_t apportion(Apportioner *apportioner, int64_t weight)
{
    int64_t total = apportioner->total;
    if (total <= 0)
        return 0;
    int64_t before = apportioner->given;
    apportioner->weighed = count_min(count_add_capped(apportioner->weighed, weight), total);
    apportioner->given = scale_to_nearest(apportioner->amount, apportioner->weighed, total);
    return apportioner->given - before;
}

static int64_t weight_of(const Flow *flow, const Arc *arc)
{
    return flow->weight(flow->context, arc);
}

static bool is_followed(const void *context, const Arc *arc)
{
    const Flow *flow = context;
    return flow->may_pass[arc->callee] && weight_of(flow, arc) > 0;
}

/* The groups that pass are those which the others reach. */
static CallOrder order_passing(const Flow *flow)
{
    Scope *scratch = scope_child(flow->scope);
    VEC(uint32_t) starts = {0};
    for (uint32_t group = 0; group < flow->graph->group_count; group++) {
        Arcs arcs = graph_callees(flow->graph, group);
        for (size_t i = 0; !flow->may_pass[group] && i < arcs.count; i++)
            if (is_followed(flow, arcs.items[i]))
                VEC_PUSH(scratch, starts, arcs.items[i]->callee);
    }
    Subgraph passing = {starts.items, starts.count, is_followed, flow};
    CallOrder order = graph_order(flow->scope, flow->graph, passing);
    scope_free(scratch);
    return order;
}

static void find_components(Flow *flow)
{
    const CallOrder *order = &flow->order;
    size_t arc_count = 0;
    for (size_t rank = 0; rank < order->count; rank++)
        arc_count += graph_callers(flow->graph, order->groups[rank]).count;
    const Arc **next = NEW(flow->scope, const Arc *, arc_count);
    flow->components = NEW(flow->scope, Component, order->cycle_count);
    for (size_t rank = order->count; rank-- > 0;) {
        Component *component = &flow->components[order->cycle[order->groups[rank]]];
        component->groups = &order->groups[rank];
        if (!component->count++)
            component->callers.items = next;
        Arcs arcs = graph_callers(flow->graph, order->groups[rank]);
        for (size_t i = 0; i < arcs.count; i++)
            if (!arc_is_in_cycle(order, arcs.items[i]) && weight_of(flow, arcs.items[i]) > 0)
                *next++ = arcs.items[i];
        component->callers.count = (size_t)(next - component->callers.items);
    }
}

Flow *flow_new(Scope *scope, const Graph *graph, const bool *may_pass, ArcWeight *weight,
               const void *context)
{
    Flow *flow = NEW(scope, Flow, 1);
    *flow = (Flow){scope, graph, may_pass, weight, .context = context};
    flow->order = order_passing(flow);
    find_components(flow);
    return flow;
}

static Apportioner by_weight(const Flow *flow, Arcs callers, int64_t amount)
{
    Apportioner apportioner = {.amount = amount};
    for (size_t i = 0; amount && i < callers.count; i++)
        apportioner.total = count_add_capped(apportioner.total, weight_of(flow, callers.items[i]));
    return apportioner;
}

int64_t *flow_carry(Scope *scope, const Flow *flow, int64_t *by_group, FlowSplit *split,
                    void *context)
{
    int64_t *by_arc = NEW(scope, int64_t, flow->graph->arc_count);
    for (size_t number = flow->order.cycle_count; number-- > 0;) {
        const Component *component = &flow->components[number];
        int64_t amount = 0;
        for (size_t i = 0; i < component->count; i++) {
            amount += by_group[component->groups[i]];
            by_group[component->groups[i]] = 0;
        }
        if (!amount)
            continue;
        Apportioner rest = by_weight(flow, component->callers,
                                     split ? split(context, component, amount, by_arc) : amount);
        for (size_t i = 0; i < component->callers.count; i++) {
            const Arc *arc = component->callers.items[i];
            int64_t *carried = &by_arc[arc_index(flow->graph, arc)];
            *carried += apportion(&rest, weight_of(flow, arc));
            by_group[arc->caller] += *carried;
        }
    }
    return by_arc;
}

const Arc **flow_main_entry_edges(Scope *scope, const Flow *flow, const int64_t *by_arc, int sign)
{
    const Arc **edges = NEW(scope, const Arc *, flow->order.cycle_count);
    for (size_t number = 0; number < flow->order.cycle_count; number++) {
        Arcs callers = flow->components[number].callers;
        const Arc *best = NULL;
        int64_t most = 0;
        for (size_t i = 0; i < callers.count; i++) {
            int64_t amount = sign * by_arc[arc_index(flow->graph, callers.items[i])];
            best = amount > most ? callers.items[i] : best;
            most = count_max(amount, most);
        }
        bool goes_on = best && flow_passes(flow, best->caller);
        edges[number] = goes_on ? edges[flow->order.cycle[best->caller]] : best;
    }
    return edges;
}

static int edge_order(const void *left, const void *right)
{
    const Arc *a = ((const EntryEdge *)left)->arc;
    const Arc *b = ((const EntryEdge *)right)->arc;
    return a->caller != b->caller ? ORDER(a->caller, b->caller) : ORDER(a->callee, b->callee);
}

static int edge_size_order(const void *left, const void *right)
{
    int order = ORDER(((const EntryEdge *)right)->part, ((const EntryEdge *)left)->part);
    return order ? order : edge_order(left, right);
}

static void edge_add(void *sum, const void *edge)
{
    ((EntryEdge *)sum)->part += ((const EntryEdge *)edge)->part;
}

/* The group's component must have been traced. */
static const EntryEdges *traced_edges(const Flow *flow, uint32_t group)
{
    static const EntryEdges none;
    return flow_passes(flow, group) ? *VEC_AT(flow->traced, flow->order.cycle[group]) : &none;
}

static const EntryEdges *trace(const Flow *flow, Arcs callers)
{
    if (callers.count == 1 && flow->may_pass[callers.items[0]->caller])
        return traced_edges(flow, callers.items[0]->caller);
    EntryEdges *edges = NEW(flow->scope, EntryEdges, 1);
    Apportioner whole = by_weight(flow, callers, FLOW_WHOLE);
    for (size_t i = 0; i < callers.count; i++) {
        const Arc *arc = callers.items[i];
        Apportioner part = {apportion(&whole, weight_of(flow, arc)), .total = FLOW_WHOLE};
        const EntryEdges *above = traced_edges(flow, arc->caller);
        if (!flow->may_pass[arc->caller])
            VEC_PUSH(flow->scope, *edges, (EntryEdge){arc, part.amount});
        for (size_t j = 0; j < above->count; j++)
            VEC_PUSH(flow->scope, *edges,
                     (EntryEdge){above->items[j].arc, apportion(&part, above->items[j].part)});
    }
    VEC_SORT_MERGE(*edges, edge_order, edge_add);
    if (edges->count > LIMIT_SHARES) {
        VEC_SORT(*edges, edge_size_order);
        VEC_CUT(*edges, LIMIT_SHARES);
        VEC_SORT(*edges, edge_order);
    }
    return edges;
}

const EntryEdges *flow_entry_edges(Flow *flow, uint32_t group)
{
    while (flow_passes(flow, group) && flow->traced.count <= flow->order.cycle[group]) {
        const EntryEdges *edges = trace(flow, flow->components[flow->traced.count].callers);
        VEC_PUSH(flow->scope, flow->traced, edges);
    }
    return traced_edges(flow, group);
}
