#include "findings/carry.h"

#include "graph/flow.h"

typedef VEC(const Arc *) ArcList;

/* The arcs that enter a function or a cycle of them, and what is known of the cost under them. */
typedef struct {
    ArcList arcs;
    int64_t real;
    bool calls_back; /* The arcs' costs hold some of the program's own. */
} Entrance;

/* How well an arc accounts for a real change, best first. */
typedef enum { CLAIM_MORE_CALLS, CLAIM_DEARER_CALLS, CLAIM_NOISY_CALLER, CLAIMS } ArcClaim;

static int64_t calls_change(const Arc *arc)
{
    return arc->count[CANDIDATE] - arc->count[BASE];
}

static int64_t claim_weight(const Carry *carry, const Arc *arc, int direction, ArcClaim claim)
{
    const Account *caller = &carry->ledger->accounts[arc->caller];
    ArcClaim made = account_delta(caller) && !account_open(caller) ? CLAIM_NOISY_CALLER
                    : count_sign(calls_change(arc)) == direction   ? CLAIM_MORE_CALLS
                                                                   : CLAIM_DEARER_CALLS;
    return made == claim ? count_max(0, direction * arc_change(arc)) : 0;
}

/* Gives the arcs that changed in a direction up to that much each, the best claims first. Returns
 * what is left of the amount. */
static int64_t deal_by_claims(Carry *carry, const ArcList *arcs, int direction, int64_t amount)
{
    for (ArcClaim claim = CLAIM_MORE_CALLS; amount && claim < CLAIMS; claim++) {
        int64_t total = 0;
        for (size_t i = 0; i < arcs->count; i++)
            total = count_add_capped(total, claim_weight(carry, arcs->items[i], direction, claim));
        Dealer dealer = {.amount = count_min(amount, total), .total = total};
        for (size_t i = 0; i < arcs->count; i++)
            carry->real[arc_index(carry->graph, arcs->items[i])] +=
                direction *
                dealer_next(&dealer, claim_weight(carry, arcs->items[i], direction, claim));
        amount -= dealer.amount;
    }
    return amount;
}

static int64_t size_weight(const Arc *arc)
{
    return count_max(1, count_abs(arc_change(arc)));
}

static void deal_by_size(Carry *carry, const ArcList *arcs, int64_t amount)
{
    Dealer dealer = {.amount = amount};
    for (size_t i = 0; i < arcs->count; i++)
        dealer.total = count_add_capped(dealer.total, size_weight(arcs->items[i]));
    for (size_t i = 0; i < arcs->count; i++)
        carry->real[arc_index(carry->graph, arcs->items[i])] +=
            dealer_next(&dealer, size_weight(arcs->items[i]));
}

/* How much some callers gained that others lost. It is claimed only where the arcs show the
 * library's real change, and not mostly noise or callbacks. */
static int64_t traded_amount(const Entrance *inflow, int direction)
{
    int64_t with = 0;
    int64_t against = 0;
    for (size_t i = 0; i < inflow->arcs.count; i++) {
        int64_t change = direction * arc_change(inflow->arcs.items[i]);
        with = count_add_capped(with, count_max(0, change));
        against = count_add_capped(against, count_max(0, -change));
    }
    int64_t real = count_abs(inflow->real);
    if (inflow->calls_back || with <= real || with - against - real > real)
        return 0;
    return count_min(against, with - real);
}

/* `room` keeps the sizes of all that is carried within 64 bits, whatever the arcs claim to cost. */
static void deal_inflow(Carry *carry, const Entrance *inflow, int64_t *room)
{
    int direction = count_sign(inflow->real);
    int64_t traded = count_min(traded_amount(inflow, direction), *room / 2);
    *room -= 2 * traded;
    deal_by_claims(carry, &inflow->arcs, -direction, traded);
    int64_t left =
        deal_by_claims(carry, &inflow->arcs, direction, count_abs(inflow->real) + traded);
    if (left)
        deal_by_size(carry, &inflow->arcs, direction * left);
}

static void add_member(Scope *scope, const Carry *carry, const bool *calls_back, uint32_t group,
                       Entrance *inflow)
{
    inflow->real += account_open(&carry->ledger->accounts[group]);
    inflow->calls_back |= calls_back[group];
    Arcs callees = graph_callees(carry->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        inflow->real += carry->real[arc_index(carry->graph, callees.items[i])];
    Arcs callers = graph_callers(carry->graph, group);
    for (size_t i = 0; i < callers.count; i++)
        if (arc_is_changed(callers.items[i]) && !arc_is_in_cycle(&carry->order, callers.items[i]))
            VEC_PUSH(scope, inflow->arcs, callers.items[i]);
}

/* By group: whether one of the program's functions runs under it, by calls that changed. */
static bool *find_callbacks(Scope *scope, const Carry *carry)
{
    size_t count = carry->graph->group_count;
    bool *calls_back = NEW(scope, bool, count);
    uint32_t *queue = NEW(scope, uint32_t, count);
    size_t end = 0;
    for (uint32_t group = 0; group < count; group++)
        if ((calls_back[group] = carry->roles[group].kind == ROLE_OWN))
            queue[end++] = group;
    for (size_t next = 0; next < end; next++) {
        Arcs callers = graph_callers(carry->graph, queue[next]);
        for (size_t i = 0; i < callers.count; i++) {
            uint32_t caller = callers.items[i]->caller;
            if (!calls_back[caller] && arc_is_changed(callers.items[i])) {
                calls_back[caller] = true;
                queue[end++] = caller;
            }
        }
    }
    return calls_back;
}

static bool leads_into_library(const void *roles, const Arc *arc)
{
    return ((const Role *)roles)[arc->callee].kind != ROLE_OWN && arc_is_changed(arc);
}

/* A library function that no change in the program's calls leads to keeps its own change. */
static void find_passing(Scope *scope, Carry *carry)
{
    VEC(uint32_t) own = {0};
    for (uint32_t group = 0; group < carry->graph->group_count; group++)
        if (carry->roles[group].kind == ROLE_OWN)
            VEC_PUSH(scope, own, group);
    if (!own.count)
        return;
    carry->order = graph_order(scope, carry->graph,
                               (Subgraph){own.items, own.count, leads_into_library, carry->roles});
    for (size_t i = 0; i < carry->order.count; i++)
        carry->passes[carry->order.groups[i]] =
            carry->roles[carry->order.groups[i]].kind != ROLE_OWN;
}

static int64_t room_for_trades(const Ledger *ledger)
{
    int64_t room = INT64_MAX;
    for (size_t i = 0; i < ledger->drafted.count; i++)
        room = count_max(0, room - count_abs(account_open(ledger->drafted.items[i])));
    return room;
}

static void carry_all(Carry *carry)
{
    Scope *scratch = scope_child(carry->ledger->scope);
    const bool *calls_back = find_callbacks(scratch, carry);
    const CallOrder *order = &carry->order;
    int64_t room = room_for_trades(carry->ledger);
    Entrance inflow = {0};
    for (size_t rank = order->count; rank-- > 0;) {
        uint32_t group = order->groups[rank];
        if (!carry->passes[group])
            continue;
        add_member(scratch, carry, calls_back, group, &inflow);
        if (order->cycle[group] != rank)
            continue;
        if (inflow.real)
            deal_inflow(carry, &inflow, &room);
        inflow = (Entrance){.arcs = {inflow.arcs.items, 0, inflow.arcs.capacity}};
    }
    scope_free(scratch);
}

static void cancel(int64_t *a, int64_t *b)
{
    if (count_sign(*a) != -count_sign(*b))
        return;
    int64_t common = count_sign(*a) * count_min(count_abs(*a), count_abs(*b));
    *a -= common;
    *b += common;
}

/* When part of a function's work moved, the library calls in that part moved with it. */
static void net_moved_calls(Carry *carry, uint32_t home, const Move *share)
{
    const Graph *graph = carry->graph;
    uint32_t mover = account_index(carry->ledger, ledger_account(carry->ledger, share->function));
    if (carry->passes[mover] || carry->passes[home])
        return;
    Arcs callees = graph_callees(graph, mover);
    for (size_t i = 0; i < callees.count; i++) {
        size_t from = arc_index(graph, callees.items[i]);
        const Arc *to = graph_find(graph, home, callees.items[i]->callee);
        if (to) {
            cancel(&carry->real[from], &carry->real[arc_index(graph, to)]);
            cancel(&carry->calls[from], &carry->calls[arc_index(graph, to)]);
        }
    }
}

const Carry *carry_up(Ledger *ledger)
{
    const Graph *graph = ledger->pairing->graph;
    Carry *carry = NEW(ledger->scope, Carry, 1);
    *carry = (Carry){ledger,
                     graph,
                     roles_of(ledger),
                     .passes = NEW(ledger->scope, bool, graph->group_count),
                     .real = NEW(ledger->scope, int64_t, graph->arc_count),
                     .calls = NEW(ledger->scope, int64_t, graph->arc_count)};
    if (!graph->arc_count)
        return carry;
    for (size_t i = 0; i < graph->arc_count; i++)
        carry->calls[i] = calls_change(&graph->arcs[i]);
    find_passing(ledger->scope, carry);
    carry_all(carry);
    for (size_t i = 0; i < ledger->drafted.count; i++) {
        const Account *home = ledger->drafted.items[i];
        for (size_t j = 0; j < home->group->shares.count; j++)
            net_moved_calls(carry, account_index(ledger, home), &home->group->shares.items[j]);
    }
    return carry;
}
