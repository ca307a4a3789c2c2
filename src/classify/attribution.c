/* Callgrind keeps a cost for each call edge, not for each path, so a function that both start-up
 * and the program call has one mixed cost. Sharing that in proportion would excuse most of a
 * program's own extra call. So each function first asks which of its two inflows changed: if only
 * one did, the whole change is that one's. Only when both did is the roots' part estimated, and
 * then from how much their own inflow grew. */
#include "classify/attribution.h"

#include "classify/calls.h"

typedef struct {
    Account *account;
    Ties callees;
    Ties callers;
    size_t next_callee;
    size_t rank; /* Lower in callers than in their callees, but for cycles. */
    bool is_root;
    bool is_tainted; /* A change from outside reaches it. */

    int64_t inside[SIDES];
    int64_t outside[SIDES];
    bool inside_calls_changed;
    bool outside_calls_changed;
} Flow;

typedef VEC(Flow *) Flows;

typedef struct {
    Scope *scope;
    const Ledger *ledger;
    Flow **of_account;
    Flows order;
} Tracer;

static Flow **flow_slot(const Tracer *tracer, const Account *account)
{
    return &tracer->of_account[account - tracer->ledger->accounts];
}

static Flow *flow_new(const Tracer *tracer, Account *account)
{
    Flow *flow = *flow_slot(tracer, account) = NEW(tracer->scope, Flow, 1);
    *flow = (Flow){account, calls_of(tracer->scope, tracer->ledger, account, false),
                   .callers = calls_of(tracer->scope, tracer->ledger, account, true)};
    return flow;
}

/* Depth first, on a stack of its own since chains of calls can be very long. Callees finish first.
 */
static void reach(Tracer *tracer, const Accounts *roots)
{
    Flows stack = {0};
    for (size_t i = 0; i < roots->count; i++) {
        VEC_PUSH(tracer->scope, stack, flow_new(tracer, roots->items[i]));
        stack.items[i]->is_root = true;
    }
    while (stack.count) {
        Flow *flow = stack.items[stack.count - 1];
        if (flow->next_callee == flow->callees.count) {
            VEC_PUSH(tracer->scope, tracer->order, flow);
            flow->rank = SIZE_MAX - tracer->order.count;
            stack.count--;
            continue;
        }
        Account *callee = flow->callees.items[flow->next_callee++].other;
        if (!*flow_slot(tracer, callee))
            VEC_PUSH(tracer->scope, stack, flow_new(tracer, callee));
    }
}

static void taint(const Tracer *tracer)
{
    Flows queue = {0};
    for (size_t i = 0; i < tracer->order.count; i++) {
        Flow *flow = tracer->order.items[i];
        for (size_t j = 0; !flow->is_root && j < flow->callers.count; j++)
            flow->is_tainted |= !*flow_slot(tracer, flow->callers.items[j].other) &&
                                tie_is_changed(&flow->callers.items[j]);
        if (flow->is_tainted)
            VEC_PUSH(tracer->scope, queue, flow);
    }
    for (size_t i = 0; i < queue.count; i++) {
        const Ties *callees = &queue.items[i]->callees;
        for (size_t j = 0; j < callees->count; j++) {
            Flow *callee = *flow_slot(tracer, callees->items[j].other);
            if (!callee->is_root && !callee->is_tainted && tie_is_changed(&callees->items[j])) {
                callee->is_tainted = true;
                VEC_PUSH(tracer->scope, queue, callee);
            }
        }
    }
}

static int64_t part_of(int64_t whole, int64_t mine, int64_t theirs)
{
    return count_scale(whole, mine, count_add_capped(mine, theirs));
}

/* Both inflows changed: the roots' part is scaled up from the side on which it was smaller. */
static void split_mixed(const Flow *flow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    Side low = flow->inside[BASE] < flow->inside[CANDIDATE] ? BASE : CANDIDATE;
    Side high = side_other(low);
    inside[low] =
        count_min(part_of(whole[low], flow->inside[low], flow->outside[low]), whole[high]);
    inside[high] = flow->inside[low]
                       ? count_min(count_scale(inside[low], flow->inside[high], flow->inside[low]),
                                   whole[high])
                       : part_of(whole[high], flow->inside[high], flow->outside[high]);
    /* More is excused than the row shows only where that is exact, or calls plainly cancel. */
    bool may_cancel =
        flow->outside[high] < flow->outside[low] &&
        (!flow->callees.count || (flow->inside_calls_changed && flow->outside_calls_changed));
    if (!may_cancel)
        inside[high] =
            count_min(inside[high], inside[low] + count_max(0, whole[high] - whole[low]));
}

/* The part of a function's own cost, or of one of its calls, that arose under the roots. */
static void split(const Flow *flow, const int64_t whole[SIDES], int64_t inside[SIDES])
{
    int64_t least = count_min(whole[BASE], whole[CANDIDATE]);
    bool outside_changed =
        flow->outside[BASE] != flow->outside[CANDIDATE] || flow->outside_calls_changed;
    if (flow->is_root) {
        inside[BASE] = whole[BASE];
        inside[CANDIDATE] = whole[CANDIDATE];
    } else if (flow->inside[BASE] == flow->inside[CANDIDATE]) {
        inside[BASE] = inside[CANDIDATE] = part_of(
            least, flow->inside[BASE], count_max(flow->outside[BASE], flow->outside[CANDIDATE]));
    } else if (!outside_changed) {
        int64_t outside = part_of(least, flow->outside[BASE],
                                  count_min(flow->inside[BASE], flow->inside[CANDIDATE]));
        inside[BASE] = whole[BASE] - outside;
        inside[CANDIDATE] = whole[CANDIDATE] - outside;
    } else {
        split_mixed(flow, whole, inside);
    }
}

static void take_inflow(const Tracer *tracer, Flow *flow, const Tie *tie)
{
    const Flow *caller = *flow_slot(tracer, tie->other);
    bool closes_cycle = caller && caller->rank > flow->rank;
    if (closes_cycle && !caller->is_tainted)
        return;
    int64_t inside[SIDES] = {0, 0};
    bool calls_changed = tie->count[BASE] != tie->count[CANDIDATE];
    if (caller && !closes_cycle) {
        split(caller, tie->cost, inside);
        bool inside_moved = inside[BASE] != inside[CANDIDATE];
        bool outside_moved =
            tie->cost[BASE] - inside[BASE] != tie->cost[CANDIDATE] - inside[CANDIDATE];
        flow->inside_calls_changed |=
            inside_moved && (calls_changed || caller->inside_calls_changed);
        flow->outside_calls_changed |=
            outside_moved && (calls_changed || caller->outside_calls_changed);
    } else {
        flow->outside_calls_changed |= calls_changed;
    }
    for (Side side = BASE; side < SIDES; side++) {
        flow->inside[side] = count_add_capped(flow->inside[side], inside[side]);
        flow->outside[side] = count_add_capped(flow->outside[side], tie->cost[side] - inside[side]);
    }
}

Claims attribution_under(Ledger *ledger, const Accounts *roots)
{
    Scope *scope = scope_child(ledger->scope);
    Tracer tracer = {scope, ledger,
                     .of_account = NEW(scope, Flow *, ledger->pairing->groups.count)};
    reach(&tracer, roots);
    taint(&tracer);
    Claims claims = {0};
    for (size_t i = tracer.order.count; i-- > 0;) {
        Flow *flow = tracer.order.items[i];
        const Account *account = flow->account;
        for (size_t j = 0; !flow->is_root && j < flow->callers.count; j++)
            take_inflow(&tracer, flow, &flow->callers.items[j]);
        if (account->cost[BASE] < 0 || account->cost[CANDIDATE] < 0)
            continue;
        int64_t inside[SIDES];
        split(flow, account->cost, inside);
        if (inside[BASE] != inside[CANDIDATE])
            VEC_PUSH(ledger->scope, claims,
                     (Claim){flow->account, inside[CANDIDATE] - inside[BASE], NULL});
    }
    scope_free(scope);
    return claims;
}
