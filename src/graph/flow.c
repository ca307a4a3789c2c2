#include "graph/flow.h"

#include <stdlib.h>

#include "base/limits.h"
#include "graph/cycles.h"

/* A passing group, or a cycle of them. */
typedef struct {
    Inlets entries; /* The arcs that enter it, each with its part of what arises here. */
    int64_t reach;
    const Inlets *inlets;
} Basin;

struct Flow {
    Scope *scope;
    const Graph *graph;
    const bool *passes;
    ArcWeight *weight;
    const void *context;
    CallOrder order;
    Basin *basins; /* By the rank of the cycle; the others are empty. */
    size_t traced; /* The basins below this rank have their inlets. */
};

int64_t scale_to_nearest(int64_t value, int64_t numerator, int64_t denominator)
{
    __extension__ __int128 size = (__int128)count_abs(value) * numerator + denominator / 2;
    return count_sign(value) * (int64_t)(size / denominator);
}

int64_t part_of(int64_t amount, int64_t part)
{
    return scale_to_nearest(amount, part, FLOW_WHOLE);
}

int64_t dealer_next(Dealer *dealer, int64_t weight)
{
    if (dealer->total <= 0)
        return 0;
    int64_t before = dealer->dealt;
    dealer->weighed = count_min(count_add_capped(dealer->weighed, weight), dealer->total);
    dealer->dealt = scale_to_nearest(dealer->amount, dealer->weighed, dealer->total);
    return dealer->dealt - before;
}

static bool joins_passing(const void *context, const Arc *arc)
{
    const Flow *flow = context;
    return flow->passes[arc->callee] && flow->passes[arc->caller] &&
           flow->weight(flow->context, arc) > 0;
}

static Basin *basin_of(const Flow *flow, uint32_t group)
{
    return &flow->basins[flow->order.cycle[group]];
}

int64_t flow_reach(const Flow *flow, uint32_t group)
{
    return flow->passes[group] ? basin_of(flow, group)->reach : FLOW_WHOLE;
}

/* Until the basin is settled, its entries hold weights. */
static void add_entries(const Flow *flow, uint32_t group)
{
    Arcs arcs = graph_callers(flow->graph, group);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        int64_t weight = arc_is_in_cycle(&flow->order, arc) ? 0 : flow->weight(flow->context, arc);
        if (weight > 0)
            VEC_PUSH(flow->scope, basin_of(flow, group)->entries, (Inlet){arc, weight});
    }
}

static void settle_basin(const Flow *flow, Basin *basin)
{
    Dealer dealer = {.amount = FLOW_WHOLE};
    for (size_t i = 0; i < basin->entries.count; i++)
        dealer.total = count_add_capped(dealer.total, basin->entries.items[i].part);
    for (size_t i = 0; i < basin->entries.count; i++) {
        Inlet *entry = &basin->entries.items[i];
        entry->part = dealer_next(&dealer, entry->part);
        basin->reach += part_of(entry->part, flow_reach(flow, entry->arc->caller));
    }
}

Flow *flow_new(Scope *scope, const Graph *graph, const bool *passes, ArcWeight *weight,
               const void *context)
{
    Flow *flow = NEW(scope, Flow, 1);
    *flow = (Flow){scope, graph, passes, weight, .context = context};
    uint32_t *starts = NEW(scope, uint32_t, graph->group_count);
    size_t count = 0;
    for (uint32_t group = 0; group < graph->group_count; group++)
        if (passes[group])
            starts[count++] = group;
    flow->order = graph_order(scope, graph, (Subgraph){starts, count, joins_passing, flow});
    flow->basins = NEW(scope, Basin, count);
    for (size_t rank = 0; rank < count; rank++)
        add_entries(flow, flow->order.groups[rank]);
    for (size_t rank = 0; rank < count; rank++)
        settle_basin(flow, &flow->basins[rank]);
    return flow;
}

/* What cannot reach an inlet never leaves its origin, so each entry takes by what it delivers. */
void flow_carry(const Flow *flow, int64_t *by_group, int64_t *by_arc)
{
    Scope *scratch = scope_child(flow->scope);
    int64_t *held = NEW(scratch, int64_t, flow->order.count);
    for (size_t rank = flow->order.count; rank-- > 0;) {
        uint32_t group = flow->order.groups[rank];
        int64_t leaving = part_of(by_group[group], flow_reach(flow, group));
        by_group[group] -= leaving;
        held[flow->order.cycle[group]] += leaving;

        const Basin *basin = &flow->basins[rank];
        Dealer dealer = {held[rank], .total = basin->reach};
        for (size_t i = 0; dealer.amount && i < basin->entries.count; i++) {
            const Inlet *entry = &basin->entries.items[i];
            uint32_t caller = entry->arc->caller;
            int64_t amount = dealer_next(&dealer, part_of(entry->part, flow_reach(flow, caller)));
            by_arc[arc_index(flow->graph, entry->arc)] += amount;
            if (flow->passes[caller])
                held[flow->order.cycle[caller]] += amount;
        }
    }
    scope_free(scratch);
}

static int inlet_order(const void *left, const void *right)
{
    const Arc *a = ((const Inlet *)left)->arc;
    const Arc *b = ((const Inlet *)right)->arc;
    return a->caller != b->caller ? ORDER(a->caller, b->caller) : ORDER(a->callee, b->callee);
}

static int inlet_size_order(const void *left, const void *right)
{
    int order = ORDER(((const Inlet *)right)->part, ((const Inlet *)left)->part);
    return order ? order : inlet_order(left, right);
}

static void inlets_merge(Inlets *inlets)
{
    VEC_SORT(*inlets, inlet_order);
    size_t kept = 0;
    for (size_t i = 0; i < inlets->count; i++) {
        if (kept && inlets->items[kept - 1].arc == inlets->items[i].arc)
            inlets->items[kept - 1].part += inlets->items[i].part;
        else
            inlets->items[kept++] = inlets->items[i];
    }
    inlets->count = kept;
    if (kept > LIMIT_SHARES) {
        VEC_SORT(*inlets, inlet_size_order);
        inlets->count = LIMIT_SHARES;
        VEC_SORT(*inlets, inlet_order);
    }
}

static const Inlets *trace_basin(const Flow *flow, const Basin *basin)
{
    const Inlet *entries = basin->entries.items;
    if (basin->entries.count == 1 && flow->passes[entries[0].arc->caller])
        return basin_of(flow, entries[0].arc->caller)->inlets;
    Inlets *inlets = NEW(flow->scope, Inlets, 1);
    for (size_t i = 0; i < basin->entries.count; i++) {
        if (!flow->passes[entries[i].arc->caller]) {
            VEC_PUSH(flow->scope, *inlets, entries[i]);
            continue;
        }
        const Inlets *above = basin_of(flow, entries[i].arc->caller)->inlets;
        Dealer dealer = {entries[i].part, .total = FLOW_WHOLE};
        for (size_t j = 0; j < above->count; j++)
            VEC_PUSH(flow->scope, *inlets,
                     (Inlet){above->items[j].arc, dealer_next(&dealer, above->items[j].part)});
    }
    inlets_merge(inlets);
    return inlets;
}

const Inlets *flow_inlets(Flow *flow, uint32_t group)
{
    for (; flow->traced <= flow->order.cycle[group]; flow->traced++)
        flow->basins[flow->traced].inlets = trace_basin(flow, &flow->basins[flow->traced]);
    return basin_of(flow, group)->inlets;
}
