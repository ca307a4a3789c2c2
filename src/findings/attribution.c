#include "findings/attribution.h"

#include "base/sort.h"
#include "findings/state.h"

/* The arcs looked at under one call to an inlined function. Past this it is the entry point. */
enum { LIMIT_LOOK_THROUGH = 256 };

/* How a function's calls rose, or how they fell. */
typedef struct CallChange {
    const Arc *busiest; /* The arc whose calls changed most, or NULL... */
    int64_t calls;      /* ...and by how many, less those that only moved. */
    const Arc *origin;
    bool has_busiest, has_origin; /* Whether each has been looked for. */
} CallChange;

/* What the split of a library's change among its callers goes by. */
typedef struct {
    const Attribution *attribution;
    bool *calls_back; /* By component: the cost of its calls holds some of the program's own. */
    int64_t room;     /* Keeps the sizes of all that is carried within 64 bits. */
} Splitter;

/* How well an arc accounts for a real change, best first. */
typedef enum { FIT_MORE_CALLS, FIT_COSTLIER_CALLS, FIT_NOISY_CALLER, FITS } ArcFit;

static int64_t calls_change(const Arc *arc)
{
    return arc->count[CANDIDATE] - arc->count[BASE];
}

/* How far the arc changed in the direction, if it fits so well; else 0. */
static int64_t change_of_fit(const Ledger *ledger, const Arc *arc, int direction, ArcFit wanted)
{
    const Account *caller = &ledger->accounts[arc->caller];
    ArcFit fit = account_delta(caller) && !account_real(caller) ? FIT_NOISY_CALLER
                 : count_sign(calls_change(arc)) == direction   ? FIT_MORE_CALLS
                                                                : FIT_COSTLIER_CALLS;
    return fit == wanted ? count_max(0, direction * arc_change(arc)) : 0;
}

/* Gives the arcs that changed in a direction up to that change each, the best fits first. Returns
 * what is left of the amount. */
static int64_t split_by_fit(const Ledger *ledger, Arcs arcs, int direction, int64_t amount,
                            int64_t *by_arc)
{
    for (ArcFit fit = FIT_MORE_CALLS; amount && fit < FITS; fit++) {
        int64_t total = 0;
        for (size_t i = 0; i < arcs.count; i++)
            total = count_add_capped(total, change_of_fit(ledger, arcs.items[i], direction, fit));
        Apportioner parts = {count_min(amount, total), .total = total};
        for (size_t i = 0; total && i < arcs.count; i++)
            by_arc[arc_index(ledger->pairing->graph, arcs.items[i])] +=
                direction * apportion(&parts, change_of_fit(ledger, arcs.items[i], direction, fit));
        amount -= parts.amount;
    }
    return amount;
}

/* How much some callers gained that others lost. That is believed only where the arcs' changes add
 * up to about the library's real change, and are not mostly noise. */
static int64_t traded_amount(Arcs arcs, int64_t real)
{
    int64_t with = 0;
    int64_t against = 0;
    for (size_t i = 0; i < arcs.count; i++) {
        int64_t change = count_sign(real) * arc_change(arcs.items[i]);
        with = count_add_capped(with, count_max(0, change));
        against = count_add_capped(against, count_max(0, -change));
    }
    int64_t size = count_abs(real);
    return with <= size || with - against - size > size ? 0 : count_min(against, with - size);
}

static int64_t split_change(void *context, const Component *library, int64_t real, int64_t *by_arc)
{
    Splitter *splitter = context;
    const Ledger *ledger = splitter->attribution->ledger;
    int direction = count_sign(real);
    int64_t traded = splitter->calls_back[library - splitter->attribution->flow->components]
                         ? 0
                         : count_min(traded_amount(library->callers, real), splitter->room / 2);
    splitter->room -= 2 * traded;
    split_by_fit(ledger, library->callers, -direction, traded, by_arc);
    return direction *
           split_by_fit(ledger, library->callers, direction, count_abs(real) + traded, by_arc);
}

/* By component: whether one of the program's functions runs under it, by calls that changed. */
static bool *find_callbacks(Scope *scope, const Flow *flow)
{
    const CallOrder *order = &flow->order;
    bool *calls_back = NEW(scope, bool, order->cycle_count);
    for (size_t rank = order->count; rank-- > 0;) {
        Arcs arcs = graph_callees(flow->graph, order->groups[rank]);
        for (size_t i = 0; i < arcs.count; i++) {
            uint32_t callee = arcs.items[i]->callee;
            calls_back[order->cycle[order->groups[rank]]] |=
                arc_is_changed(arcs.items[i]) &&
                (!flow_passes(flow, callee) || calls_back[order->cycle[callee]]);
        }
    }
    return calls_back;
}

/* A library function that no change in the program's calls leads to keeps its own change. */
static int64_t size_of_change(const void *context, const Arc *arc)
{
    (void)context;
    return count_max(arc_is_changed(arc), count_abs(arc_change(arc)));
}

static void carry_libraries(Attribution *attribution)
{
    const Ledger *ledger = attribution->ledger;
    size_t count = attribution->graph->group_count;
    bool *is_library = NEW(ledger->scope, bool, count);
    for (size_t i = 0; i < count; i++)
        is_library[i] = attribution->roles[i].kind != ROLE_OWN;
    const Flow *flow = attribution->flow =
        flow_new(ledger->scope, attribution->graph, is_library, size_of_change, NULL);

    Scope *scratch = scope_child(ledger->scope);
    Splitter splitter = {attribution, find_callbacks(scratch, flow), INT64_MAX};
    int64_t *real = NEW(scratch, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        real[i] = account_real(&ledger->accounts[i]);
        splitter.room = count_max(0, splitter.room - count_abs(real[i]));
    }
    attribution->real = flow_carry(ledger->scope, flow, real, split_change, &splitter);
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
static void net_moved_calls(Attribution *attribution, uint32_t home, const Move *move)
{
    const Ledger *ledger = attribution->ledger;
    const Graph *graph = attribution->graph;
    uint32_t mover = pairing_group_of(ledger->pairing, ledger->builds, move->function);
    if (attribution_passes(attribution, mover) || attribution_passes(attribution, home))
        return;
    Arcs callees = graph_callees(graph, mover);
    for (size_t i = 0; i < callees.count; i++) {
        size_t from = arc_index(graph, callees.items[i]);
        const Arc *to = graph_find(graph, home, callees.items[i]->callee);
        if (to) {
            cancel(&attribution->real[from], &attribution->real[arc_index(graph, to)]);
            cancel(&attribution->calls[from], &attribution->calls[arc_index(graph, to)]);
        }
    }
}

const Attribution *attribution_new(const Ledger *ledger, const Role *roles)
{
    Scope *scope = ledger->scope;
    const Graph *graph = ledger->pairing->graph;
    Attribution *attribution = NEW(scope, Attribution, 1);
    *attribution = (Attribution){ledger, graph, .roles = roles};
    if (!graph->arc_count)
        return attribution;
    carry_libraries(attribution);
    attribution->calls = NEW(scope, int64_t, graph->arc_count);
    for (size_t i = 0; i < graph->arc_count; i++)
        attribution->calls[i] = calls_change(&graph->arcs[i]);
    for (size_t i = 0; i < ledger->active.count; i++) {
        const Account *home = ledger->active.items[i];
        for (size_t j = 0; j < home->group->moves.count; j++)
            net_moved_calls(attribution, account_index(ledger, home), &home->group->moves.items[j]);
    }
    state_net_callers(attribution);
    for (int rose = 0; rose < 2; rose++) {
        attribution->main_entry_edges[rose] =
            flow_main_entry_edges(scope, attribution->flow, attribution->real, rose ? 1 : -1);
        attribution->call_changes[rose] = NEW(scope, CallChange, graph->group_count);
    }
    attribution->calls_by_home = NEW(scope, int64_t, graph->group_count);
    return attribution;
}

/* Hands a charge for a function that was inlined to the functions that it called, since the other
 * side calls those directly. */
static void look_through(Scope *scope, const Attribution *attribution, size_t index,
                         Charges *charges)
{
    Charge whole = charges->items[index];
    int direction = count_sign(whole.real);
    Arcs callees = graph_callees(attribution->graph, whole.entry_point);
    Apportioner parts = {.amount = whole.real};
    for (size_t i = 0; i < callees.count; i++)
        parts.total += count_max(0, direction * attributed_real(attribution, callees.items[i]));
    for (size_t i = 0; i < callees.count; i++) {
        const Arc *arc = callees.items[i];
        int64_t part =
            apportion(&parts, count_max(0, direction * attributed_real(attribution, arc)));
        int64_t calls =
            count_scale(attributed_calls(attribution, arc), count_abs(whole.real), parts.total);
        if (part)
            VEC_PUSH(scope, *charges, (Charge){arc->callee, part, calls});
    }
    charges->items[index].real -= parts.given;
}

static bool is_transparent(const Role *role)
{
    return role->library && role->library->is_transparent;
}

static void add_charges(Scope *scope, const Attribution *attribution, const Arc *arc,
                        Charges *charges)
{
    const Role *roles = attribution->roles;
    size_t next = charges->count;
    VEC_PUSH(scope, *charges,
             (Charge){arc->callee, attributed_real(attribution, arc),
                      attributed_calls(attribution, arc)});
    for (size_t looked_at = 0; next < charges->count; next++) {
        const Role *role = &roles[charges->items[next].entry_point];
        charges->items[next].entry_point = role->target;
        if (role->kind != ROLE_MOVED && !is_transparent(&roles[role->target]))
            continue;
        looked_at += graph_callees(attribution->graph, role->target).count;
        if (looked_at <= LIMIT_LOOK_THROUGH)
            look_through(scope, attribution, next, charges);
    }
}

static int charge_order(const void *left, const void *right)
{
    return ORDER(((const Charge *)left)->entry_point, ((const Charge *)right)->entry_point);
}

static void charge_add(void *into, const void *item)
{
    Charge *sum = into;
    const Charge *charge = item;
    sum->real += charge->real;
    sum->calls = count_add_capped(sum->calls, charge->calls);
}

void attribution_charges(Scope *scope, const Attribution *attribution, uint32_t group,
                         Charges *charges)
{
    charges->count = 0;
    Arcs callees = graph_callees(attribution->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (attributed_real(attribution, callees.items[i]))
            add_charges(scope, attribution, callees.items[i], charges);
    if (!charges->count)
        return;
    VEC_SORT_MERGE(*charges, charge_order, charge_add);
    VEC_KEEP_IF(*charges, charge, charge->real);
}

static int64_t *calls_of_home(const Attribution *attribution, const Arc *arc)
{
    return &attribution->calls_by_home[attribution->roles[arc->caller].home];
}

/* Calls that only moved by inlining cancel, once each caller is counted with the function that it
 * was inlined into. */
static CallChange *call_change_of(const Attribution *attribution, uint32_t group, int direction)
{
    CallChange *change = &attribution->call_changes[direction > 0][group];
    if (change->has_busiest)
        return change;
    change->has_busiest = true;
    Arcs callers = graph_callers(attribution->graph, group);
    for (size_t i = 0; i < callers.count; i++) {
        int64_t *sum = calls_of_home(attribution, callers.items[i]);
        *sum = count_add_capped(*sum, attributed_calls(attribution, callers.items[i]));
    }
    for (size_t i = 0; i < callers.count; i++) {
        const Arc *arc = callers.items[i];
        int64_t net = count_min(direction * attributed_calls(attribution, arc),
                                direction * *calls_of_home(attribution, arc));
        change->busiest = net > change->calls ? arc : change->busiest;
        change->calls = count_max(net, change->calls);
    }
    for (size_t i = 0; i < callers.count; i++)
        *calls_of_home(attribution, callers.items[i]) = 0;
    return change;
}

static int direction_of(const Attribution *attribution, uint32_t group)
{
    return count_sign(account_real(&attribution->ledger->accounts[group]));
}

const Arc *attribution_main_call(const Attribution *attribution, uint32_t group)
{
    int direction = direction_of(attribution, group);
    if (!direction || !attribution->flow)
        return NULL;
    if (attribution_passes(attribution, group))
        return attribution->main_entry_edges[direction > 0][attribution->flow->order.cycle[group]];
    const int64_t *calls = attribution->ledger->accounts[group].group->calls;
    if (ORDER(calls[CANDIDATE], calls[BASE]) != direction)
        return NULL;
    return call_change_of(attribution, group, direction)->busiest;
}

Culprit attribution_culprit(const Attribution *attribution, uint32_t group, const Arc *call)
{
    int direction = direction_of(attribution, group);
    const char *caller = account_name(&attribution->ledger->accounts[call->caller]);
    if (!attribution_passes(attribution, group))
        return (Culprit){caller, NULL,
                         direction * call_change_of(attribution, group, direction)->calls};
    const Role *roles = attribution->roles;
    const Rule *library =
        roles[group].library ? roles[group].library : roles[roles[call->callee].target].library;
    bool is_untouched = roles[roles[call->callee].target].kind == ROLE_UNTOUCHED;
    return (Culprit){caller,
                     is_untouched ? "unedited code"
                     : library    ? library->citation.summary
                                  : "a library",
                     direction * count_max(0, direction * attributed_calls(attribution, call))};
}

/* Whether the caller is the program's, and its own calls did not change enough to account for most
 * of the arc's change. */
static bool is_origin(const Attribution *attribution, const Arc *arc, int direction)
{
    const Group *caller = attribution->ledger->accounts[arc->caller].group;
    Side more = direction > 0 ? CANDIDATE : BASE;
    Side fewer = side_other(more);
    if (attribution->roles[arc->caller].kind != ROLE_OWN || !caller->largest[fewer])
        return false;
    int64_t expected = count_scale(arc->count[fewer], caller->calls[more] - caller->calls[fewer],
                                   caller->calls[fewer]);
    return expected <= (arc->count[more] - arc->count[fewer]) / 2;
}

/* Follows the busiest calls up to an origin, or to a function whose origin is known, and then notes
 * that in each function on the way. A path that runs into itself finds NULL there. */
const Arc *attribution_origin(const Attribution *attribution, uint32_t group)
{
    if (!attribution_main_call(attribution, group))
        return NULL;
    int direction = direction_of(attribution, group);
    CallChange *first = call_change_of(attribution, group, direction);
    CallChange *last = first;
    size_t steps = 0;
    while (!last->has_origin) {
        last->has_origin = true;
        if (!last->busiest || is_origin(attribution, last->busiest, direction)) {
            last->origin = last->busiest;
        } else {
            last = call_change_of(attribution, last->busiest->caller, direction);
            steps++;
        }
    }
    for (CallChange *on_path = first; steps--;) {
        on_path->origin = last->origin;
        on_path = call_change_of(attribution, on_path->busiest->caller, direction);
    }
    return first->origin;
}
