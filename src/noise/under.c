/* Splits the change in each function by who caused it: a rule's roots, or anyone else.
 *
 * A function that both start-up and the program call has one mixed cost. Sharing that in proportion
 * would excuse most of a program's own extra call. So each function, callers first, asks which of
 * its two inflows changed: if only one did, the whole change is that one's. Only when both did is
 * the roots' part estimated, and then from how much their own inflow grew. */
#include "graph/flow.h"
#include "noise/trial.h"

/* What enters one function: the cost of its calls from under the roots, and from elsewhere. */
typedef struct {
    int64_t inside[SIDES];
    int64_t outside[SIDES];
    bool inside_calls_changed;
    bool outside_calls_changed;
    bool is_root;
    bool is_leaf;
} Inflow;

static const Inflow root_inflow = {.is_root = true};

typedef struct {
    const Flow *flow; /* Up to the roots, from all that they reach. */
    Inflow *inflows;  /* In the order of that flow. */
    /* Up to other callers, by calls that changed. It is made when a cycle first needs it. */
    const Flow *outside;
} Tracer;

/* NULL for a function that is not under the roots. */
static const Inflow *inflow_of(const Tracer *tracer, uint32_t group)
{
    if (flow_passes(tracer->flow, group))
        return &tracer->inflows[tracer->flow->order.rank[group]];
    return tracer->flow->may_pass[group] ? NULL : &root_inflow;
}

static int64_t every_arc(const void *context, const Arc *arc)
{
    (void)context;
    (void)arc;
    return 1;
}

static int64_t changed_unless_from_root(const void *flow, const Arc *arc)
{
    return ((const Flow *)flow)->may_pass[arc->caller] && arc_is_changed(arc);
}

/* Whether a change in the calls from elsewhere leads to the function. */
static bool is_changed_from_outside(Tracer *tracer, uint32_t group)
{
    const Flow *flow = tracer->flow;
    if (!tracer->outside) {
        bool *is_under = NEW(flow->scope, bool, flow->graph->group_count);
        for (size_t rank = 0; rank < flow->order.count; rank++)
            is_under[flow->order.groups[rank]] = true;
        tracer->outside =
            flow_new(flow->scope, flow->graph, is_under, changed_unless_from_root, flow);
    }
    return flow_passes(tracer->outside, group);
}

static int64_t in_proportion(int64_t whole, int64_t part, int64_t rest)
{
    return count_scale(whole, part, count_add_capped(part, rest));
}

/* Both inflows changed: the roots' part is scaled up from the side on which it was smaller. */
static void split_mixed(const Inflow *inflow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    Side low = inflow->inside[BASE] < inflow->inside[CANDIDATE] ? BASE : CANDIDATE;
    Side high = side_other(low);
    inside[low] = count_min(in_proportion(whole[low], inflow->inside[low], inflow->outside[low]),
                            whole[high]);
    inside[high] =
        inflow->inside[low]
            ? count_min(count_scale(inside[low], inflow->inside[high], inflow->inside[low]),
                        whole[high])
            : in_proportion(whole[high], inflow->inside[high], inflow->outside[high]);
    /* The roots' part may exceed the function's whole change, if the other part went the other way.
     * That is believed of a leaf, whose arcs' costs are exact, or if both numbers of calls changed.
     */
    bool may_cancel =
        inflow->outside[high] < inflow->outside[low] &&
        (inflow->is_leaf || (inflow->inside_calls_changed && inflow->outside_calls_changed));
    if (!may_cancel)
        inside[high] =
            count_min(inside[high], inside[low] + count_max(0, whole[high] - whole[low]));
}

/* The part of a function's own cost, or of one of its calls, that arose under the roots. */
static void split(const Inflow *inflow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    int64_t least = count_min(whole[BASE], whole[CANDIDATE]);
    bool outside_changed =
        inflow->outside[BASE] != inflow->outside[CANDIDATE] || inflow->outside_calls_changed;
    if (inflow->is_root) {
        inside[BASE] = whole[BASE];
        inside[CANDIDATE] = whole[CANDIDATE];
    } else if (inflow->inside[BASE] == inflow->inside[CANDIDATE]) {
        inside[BASE] = inside[CANDIDATE] =
            in_proportion(least, inflow->inside[BASE],
                          count_max(inflow->outside[BASE], inflow->outside[CANDIDATE]));
    } else if (!outside_changed) {
        int64_t outside = in_proportion(least, inflow->outside[BASE],
                                        count_min(inflow->inside[BASE], inflow->inside[CANDIDATE]));
        inside[BASE] = whole[BASE] - outside;
        inside[CANDIDATE] = whole[CANDIDATE] - outside;
    } else {
        split_mixed(inflow, whole, inside);
    }
}

static void take_inflow(Tracer *tracer, Inflow *inflow, const Arc *arc)
{
    const Inflow *caller = inflow_of(tracer, arc->caller);
    bool closes_cycle = arc_closes_cycle(&tracer->flow->order, arc);
    /* A recursion only brings back what entered it, unless that includes a change from outside. */
    if (closes_cycle && !is_changed_from_outside(tracer, arc->caller))
        return;
    int64_t inside[SIDES] = {0, 0};
    bool calls_changed = arc->count[BASE] != arc->count[CANDIDATE];
    if (caller && !closes_cycle) {
        split(caller, arc->cost, inside);
        bool inside_moved = inside[BASE] != inside[CANDIDATE];
        bool outside_moved =
            arc->cost[BASE] - inside[BASE] != arc->cost[CANDIDATE] - inside[CANDIDATE];
        inflow->inside_calls_changed |=
            inside_moved && (calls_changed || caller->inside_calls_changed);
        inflow->outside_calls_changed |=
            outside_moved && (calls_changed || caller->outside_calls_changed);
    } else {
        inflow->outside_calls_changed |= calls_changed;
    }
    for (Side side = BASE; side < SIDES; side++) {
        inflow->inside[side] = count_add_capped(inflow->inside[side], inside[side]);
        inflow->outside[side] =
            count_add_capped(inflow->outside[side], arc->cost[side] - inside[side]);
    }
}

static void add_claim(Ledger *ledger, Account *account, const Inflow *inflow, Claims *claims)
{
    const int64_t *cost = account->group->cost;
    if (cost[BASE] < 0 || cost[CANDIDATE] < 0)
        return;
    int64_t inside[SIDES];
    split(inflow, cost, inside);
    if (inside[BASE] != inside[CANDIDATE])
        VEC_PUSH(ledger->scope, *claims,
                 (Claim){account, .amount = inside[CANDIDATE] - inside[BASE]});
}

Claims claims_under(Ledger *ledger, const Accounts *roots)
{
    const Graph *graph = ledger->pairing->graph;
    Scope *scratch = scope_child(ledger->scope);
    Claims claims = {0};
    bool *may_pass = NEW(scratch, bool, graph->group_count);
    memset(may_pass, true, graph->group_count);
    for (size_t i = 0; i < roots->count; i++) {
        may_pass[account_index(ledger, roots->items[i])] = false;
        add_claim(ledger, roots->items[i], &root_inflow, &claims);
    }
    const Flow *flow = flow_new(scratch, graph, may_pass, every_arc, NULL);
    Tracer tracer = {flow, .inflows = NEW(scratch, Inflow, flow->order.count)};
    for (size_t rank = 0; rank < flow->order.count; rank++) {
        uint32_t group = flow->order.groups[rank];
        Inflow *inflow = &tracer.inflows[rank];
        inflow->is_leaf = !graph_callees(graph, group).count;
        Arcs callers = graph_callers(graph, group);
        for (size_t i = 0; i < callers.count; i++)
            take_inflow(&tracer, inflow, callers.items[i]);
        add_claim(ledger, &ledger->accounts[group], inflow, &claims);
    }
    scope_free(scratch);
    return claims;
}
