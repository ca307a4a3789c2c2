/* Callgrind keeps a cost for each call edge, not for each path, so a function that both start-up
 * and the program call has one mixed cost. Sharing that in proportion would excuse most of a
 * program's own extra call. So each function first asks which of its two inflows changed: if only
 * one did, the whole change is that one's. Only when both did is the roots' part estimated, and
 * then from how much their own inflow grew. */
#include "noise/attribution.h"

#include "graph/cycles.h"

/* What enters one function: the cost of its calls from under the roots, and from elsewhere. */
typedef struct {
    int64_t inside[SIDES];
    int64_t outside[SIDES];
    bool inside_calls_changed;
    bool outside_calls_changed;
    bool is_root;
    bool is_leaf;
    bool is_tainted; /* A change from outside reaches it. */
} Inflow;

typedef struct {
    const Graph *graph;
    CallOrder order; /* Of what the roots reach. */
    Inflow *inflows; /* In that order. */
} Tracer;

static Inflow *inflow_of(const Tracer *tracer, uint32_t group)
{
    uint32_t rank = tracer->order.rank[group];
    return rank == NOT_REACHED ? NULL : &tracer->inflows[rank];
}

static void taint(Scope *scope, const Tracer *tracer)
{
    VEC(uint32_t) queue = {0};
    for (size_t i = 0; i < tracer->order.count; i++) {
        Inflow *flow = &tracer->inflows[i];
        Arcs callers = graph_callers(tracer->graph, tracer->order.groups[i]);
        for (size_t j = 0; !flow->is_root && j < callers.count; j++)
            flow->is_tainted |=
                !inflow_of(tracer, callers.items[j]->caller) && arc_is_changed(callers.items[j]);
        if (flow->is_tainted)
            VEC_PUSH(scope, queue, tracer->order.groups[i]);
    }
    for (size_t i = 0; i < queue.count; i++) {
        Arcs callees = graph_callees(tracer->graph, queue.items[i]);
        for (size_t j = 0; j < callees.count; j++) {
            Inflow *callee = inflow_of(tracer, callees.items[j]->callee);
            if (!callee->is_root && !callee->is_tainted && arc_is_changed(callees.items[j])) {
                callee->is_tainted = true;
                VEC_PUSH(scope, queue, callees.items[j]->callee);
            }
        }
    }
}

static int64_t my_part(int64_t whole, int64_t mine, int64_t theirs)
{
    return count_scale(whole, mine, count_add_capped(mine, theirs));
}

/* Both inflows changed: the roots' part is scaled up from the side on which it was smaller. */
static void split_mixed(const Inflow *flow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    Side low = flow->inside[BASE] < flow->inside[CANDIDATE] ? BASE : CANDIDATE;
    Side high = side_other(low);
    inside[low] =
        count_min(my_part(whole[low], flow->inside[low], flow->outside[low]), whole[high]);
    inside[high] = flow->inside[low]
                       ? count_min(count_scale(inside[low], flow->inside[high], flow->inside[low]),
                                   whole[high])
                       : my_part(whole[high], flow->inside[high], flow->outside[high]);
    /* More is excused than the row shows only where that is exact, or calls plainly cancel. */
    bool may_cancel =
        flow->outside[high] < flow->outside[low] &&
        (flow->is_leaf || (flow->inside_calls_changed && flow->outside_calls_changed));
    if (!may_cancel)
        inside[high] =
            count_min(inside[high], inside[low] + count_max(0, whole[high] - whole[low]));
}

/* The part of a function's own cost, or of one of its calls, that arose under the roots. */
static void split(const Inflow *flow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    int64_t least = count_min(whole[BASE], whole[CANDIDATE]);
    bool outside_changed =
        flow->outside[BASE] != flow->outside[CANDIDATE] || flow->outside_calls_changed;
    if (flow->is_root) {
        inside[BASE] = whole[BASE];
        inside[CANDIDATE] = whole[CANDIDATE];
    } else if (flow->inside[BASE] == flow->inside[CANDIDATE]) {
        inside[BASE] = inside[CANDIDATE] = my_part(
            least, flow->inside[BASE], count_max(flow->outside[BASE], flow->outside[CANDIDATE]));
    } else if (!outside_changed) {
        int64_t outside = my_part(least, flow->outside[BASE],
                                  count_min(flow->inside[BASE], flow->inside[CANDIDATE]));
        inside[BASE] = whole[BASE] - outside;
        inside[CANDIDATE] = whole[CANDIDATE] - outside;
    } else {
        split_mixed(flow, whole, inside);
    }
}

static void take_inflow(const Tracer *tracer, Inflow *flow, const Arc *arc)
{
    const Inflow *caller = inflow_of(tracer, arc->caller);
    bool closes_cycle = caller && arc_closes_cycle(&tracer->order, arc);
    if (closes_cycle && !caller->is_tainted)
        return;
    int64_t inside[SIDES] = {0, 0};
    bool calls_changed = arc->count[BASE] != arc->count[CANDIDATE];
    if (caller && !closes_cycle) {
        split(caller, arc->cost, inside);
        bool inside_moved = inside[BASE] != inside[CANDIDATE];
        bool outside_moved =
            arc->cost[BASE] - inside[BASE] != arc->cost[CANDIDATE] - inside[CANDIDATE];
        flow->inside_calls_changed |=
            inside_moved && (calls_changed || caller->inside_calls_changed);
        flow->outside_calls_changed |=
            outside_moved && (calls_changed || caller->outside_calls_changed);
    } else {
        flow->outside_calls_changed |= calls_changed;
    }
    for (Side side = BASE; side < SIDES; side++) {
        flow->inside[side] = count_add_capped(flow->inside[side], inside[side]);
        flow->outside[side] = count_add_capped(flow->outside[side], arc->cost[side] - inside[side]);
    }
}

static Tracer tracer_new(Scope *scope, const Ledger *ledger, const Accounts *roots)
{
    uint32_t *starts = NEW(scope, uint32_t, roots->count);
    for (size_t i = 0; i < roots->count; i++)
        starts[i] = (uint32_t)(roots->items[i] - ledger->accounts);
    Tracer tracer = {.graph = ledger->pairing->graph};
    tracer.order =
        graph_order(scope, tracer.graph, (Subgraph){starts, .start_count = roots->count});
    tracer.inflows = NEW(scope, Inflow, tracer.order.count);
    for (size_t i = 0; i < roots->count; i++)
        tracer.inflows[tracer.order.rank[starts[i]]].is_root = true;
    taint(scope, &tracer);
    return tracer;
}

Claims attribution_under(Ledger *ledger, const Accounts *roots)
{
    Scope *scope = scope_child(ledger->scope);
    Tracer tracer = tracer_new(scope, ledger, roots);
    Claims claims = {0};
    for (size_t i = 0; i < tracer.order.count; i++) {
        Inflow *flow = &tracer.inflows[i];
        uint32_t group = tracer.order.groups[i];
        Account *account = &ledger->accounts[group];
        Arcs callers = graph_callers(tracer.graph, group);
        flow->is_leaf = !graph_callees(tracer.graph, group).count;
        for (size_t j = 0; !flow->is_root && j < callers.count; j++)
            take_inflow(&tracer, flow, callers.items[j]);
        if (account->cost[BASE] < 0 || account->cost[CANDIDATE] < 0)
            continue;
        int64_t inside[SIDES];
        split(flow, account->cost, inside);
        if (inside[BASE] != inside[CANDIDATE])
            VEC_PUSH(ledger->scope, claims,
                     (Claim){account, .amount = inside[CANDIDATE] - inside[BASE]});
    }
    scope_free(scope);
    return claims;
}
