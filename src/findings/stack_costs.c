#include "findings/stack_costs.h"

#include <stdlib.h>

#include "findings/reason.h"
#include "graph/flow.h"

/* What a function's callers are weighed by: the first of these that gives one of them a weight. */
typedef enum { WEIGH_CHANGE, WEIGH_COST, WEIGH_ALIKE, WEIGHINGS } Weighing;

typedef struct {
    const Carry *carry;
    CallOrder order;
    StrandKind kind;
    Weighing *weighings; /* By group; WEIGHINGS for a root. */
} Weigher;

static int64_t widest_cost(const Arc *arc)
{
    return count_max(arc->cost[BASE], arc->cost[CANDIDATE]);
}

static int dearest_arc_order(const void *left, const void *right)
{
    const Arc *a = *(const Arc *const *)left;
    const Arc *b = *(const Arc *const *)right;
    if (a->caller != b->caller)
        return ORDER(a->caller, b->caller);
    int order = ORDER(widest_cost(b), widest_cost(a));
    return order ? order : ORDER(a->callee, b->callee);
}

/* The search takes the dearest calls first, so it enters each cycle where most of the cost does. */
static CallOrder order_by_cost(Scope *scope, const Graph *graph)
{
    Graph sorted = *graph;
    sorted.by_caller = NEW(scope, const Arc *, graph->arc_count);
    for (size_t i = 0; i < graph->arc_count; i++)
        sorted.by_caller[i] = &graph->arcs[i];
    qsort((void *)sorted.by_caller, graph->arc_count, sizeof(const Arc *), dearest_arc_order);
    return graph_order(scope, &sorted, (Subgraph){0});
}

static int64_t weigh(const Weigher *weigher, const Arc *arc, Weighing weighing)
{
    const Carry *carry = weigher->carry;
    if (arc_closes_cycle(&weigher->order, arc))
        return 0;
    if (weighing == WEIGH_COST)
        return arc->cost[weigher->kind == STRAND_FALL ? BASE : CANDIDATE];
    if (weighing != WEIGH_CHANGE)
        return 1;
    int64_t change =
        carry->passes[arc->callee] ? carry->real[arc_index(carry->graph, arc)] : arc_change(arc);
    return weigher->kind == STRAND_RISE ? change : weigher->kind == STRAND_FALL ? -change : 0;
}

static int64_t strand_weight(const void *context, const Arc *arc)
{
    const Weigher *weigher = context;
    return weigh(weigher, arc, weigher->weighings[arc->callee]);
}

static Weighing weighing_of(const Weigher *weigher, uint32_t group)
{
    Arcs callers = graph_callers(weigher->carry->graph, group);
    for (Weighing weighing = WEIGH_CHANGE; weighing < WEIGHINGS; weighing++)
        for (size_t i = 0; i < callers.count; i++)
            if (weigh(weigher, callers.items[i], weighing) > 0)
                return weighing;
    return WEIGHINGS;
}

static void carry_strand(Scope *scope, Weigher *weigher, Strand *strand)
{
    const Graph *graph = weigher->carry->graph;
    Scope *scratch = scope_child(scope);
    bool *is_called = NEW(scratch, bool, graph->group_count);
    weigher->weighings = NEW(scratch, Weighing, graph->group_count);
    for (uint32_t group = 0; group < graph->group_count; group++) {
        weigher->weighings[group] = weighing_of(weigher, group);
        is_called[group] = weigher->weighings[group] != WEIGHINGS;
        strand->at_root[group] = strand->inclusive[group] = strand->own[group];
    }
    flow_carry(flow_new(scratch, graph, is_called, strand_weight, weigher), strand->at_root,
               strand->by_arc);
    for (size_t i = 0; i < graph->arc_count; i++) {
        uint32_t caller = graph->arcs[i].caller;
        strand->inclusive[caller] += strand->by_arc[i];
        strand->at_root[caller] += is_called[caller] ? 0 : strand->by_arc[i];
    }
    scope_free(scratch);
}

static void set_own(Strand *strand, size_t group, int64_t amount)
{
    strand->own[group] = count_max(0, amount);
    strand->total += strand->own[group];
}

void strands_make(Scope *scope, const Carry *carry, Strand strands[STRANDS])
{
    size_t count = carry->graph->group_count;
    const Account *accounts = carry->ledger->accounts;
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
        strands[kind] = (Strand){NEW(scope, int64_t, count), NEW(scope, int64_t, count),
                                 NEW(scope, int64_t, count),
                                 .by_arc = NEW(scope, int64_t, carry->graph->arc_count)};
    for (size_t i = 0; i < count; i++) {
        set_own(&strands[STRAND_RISE], i, account_open(&accounts[i]));
        set_own(&strands[STRAND_FALL], i, -account_open(&accounts[i]));
    }
    /* Each side's sum must fit in 64 bits, and it is the steady cost that may be drawn short. */
    int64_t room = INT64_MAX - count_max(strands[STRAND_RISE].total, strands[STRAND_FALL].total);
    for (size_t i = 0; i < count; i++)
        set_own(&strands[STRAND_STEADY], i,
                count_min(count_max(0, cost_before(&accounts[i])) - strands[STRAND_FALL].own[i],
                          room - strands[STRAND_STEADY].total));
    Weigher weigher = {carry, .order = order_by_cost(scope, carry->graph)};
    for (weigher.kind = STRAND_STEADY; weigher.kind < STRANDS; weigher.kind++)
        carry_strand(scope, &weigher, &strands[weigher.kind]);
}
