#include "moves/portions.h"

#include <stdlib.h>

#include "base/limits.h"
#include "graph/flow.h"
#include "names/name.h"

/* Call counts change a little for a hundred reasons, and some caller's cost goes the other way by
 * chance. So part of a surviving function is offered only from this fraction of the run. */
enum { SURVIVOR_FROM = 1000 };
/* The largest of what a function left over go on to its callers; more would take quadratic time. */
enum { MOST_PASSED_UP = 32 };
/* Where a vast mesh of functions runs on one side only, their smallest portions are left out. */
enum { MOST_PORTIONS = 1 << 20 };

typedef struct {
    const MoveBooks *books;
    Side side;
    bool *passes; /* By group. */
    Flow *flow;
    int64_t smallest_part; /* Of an arc's cost, that an indirect caller is dealt. */
    Portions *by_home;
} PortionWalk;

/* Work does not move between a program and a shared library. A function without a name that was
 * left unpaired has more likely changed its address. */
static bool may_move(const MoveBooks *books, const Portion *portion, uint32_t home)
{
    const Function *function = books->holdings[portion->group].largest[portion->side];
    return function && portion->amount > 0 && holding_survives(&books->holdings[home]) &&
           !name_is_address(function->key) &&
           function->object == books->holdings[home].largest[portion->side]->object;
}

static void offer(const PortionWalk *fold, uint32_t group, int64_t amount, const Arc *inlet)
{
    Portion portion = {PORTION_LONE, group, fold->side, amount, .top = inlet->callee};
    if (!may_move(fold->books, &portion, inlet->caller))
        return;
    VEC_PUSH(fold->books->scope, fold->by_home[inlet->caller], portion);
}

static void send_up(const PortionWalk *fold, const Arc *arc, int64_t amount)
{
    if (!fold->passes[arc->caller]) {
        offer(fold, arc->callee, amount, arc);
        return;
    }
    const Inlets *inlets = flow_inlets(fold->flow, arc->caller);
    Dealer dealer = {amount, .total = FLOW_WHOLE};
    for (size_t i = 0; amount && i < inlets->count; i++) {
        const Inlet *inlet = &inlets->items[i];
        if (inlet->part >= fold->smallest_part)
            offer(fold, arc->callee, dealer_next(&dealer, inlet->part), inlet->arc);
    }
}

static int64_t cost_on_side(const void *side, const Arc *arc)
{
    return count_max(0, arc->cost[*(const Side *)side]);
}

/* An arc's inclusive cost tells a caller's part of a leaf exactly, but of a function that only
 * hands work on it tells nothing, and the number of calls is the better guide. So own cost is dealt
 * by cost as far as it makes up the inclusive cost, and by calls for the rest. */
static void fold_group(const PortionWalk *fold, uint32_t group)
{
    Side side = fold->side;
    Arcs arcs = graph_callers(fold->books->pairing->graph, group);
    Dealer by_cost = {0};
    Dealer by_calls = {0};
    for (size_t i = 0; i < arcs.count; i++) {
        by_cost.total = count_add_capped(by_cost.total, cost_on_side(&side, arcs.items[i]));
        by_calls.total = count_add_capped(by_calls.total, arc_collected_calls(arcs.items[i], side));
    }
    int64_t own = fold->books->holdings[group].cost[side];
    by_cost.amount = by_calls.total ? count_min(own, count_scale(own, own, by_cost.total)) : own;
    by_calls.amount = own - by_cost.amount;
    for (size_t i = 0; i < arcs.count; i++)
        send_up(fold, arcs.items[i],
                dealer_next(&by_cost, cost_on_side(&side, arcs.items[i])) +
                    dealer_next(&by_calls, arc_collected_calls(arcs.items[i], side)));
}

static int64_t smallest_part(const Graph *graph, const bool *passes)
{
    int64_t arcs = 0;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        arcs += passes[arc->caller] && passes[arc->callee];
    if (arcs <= MOST_PORTIONS / LIMIT_SHARES)
        return 0;
    return FLOW_WHOLE / count_max(2, MOST_PORTIONS / arcs);
}

Portions *portions_fold(const MoveBooks *books)
{
    const Graph *graph = books->pairing->graph;
    Portions *by_home = NEW(books->scope, Portions, graph->group_count);
    for (Side side = BASE; side < SIDES; side++) {
        Scope *scratch = scope_child(books->scope);
        PortionWalk fold = {books, side, NEW(scratch, bool, graph->group_count),
                            .by_home = by_home};
        for (uint32_t group = 0; group < graph->group_count; group++)
            fold.passes[group] = !books->holdings[group].largest[side_other(side)];
        fold.smallest_part = smallest_part(graph, fold.passes);
        fold.flow = flow_new(scratch, graph, fold.passes, cost_on_side, &fold.side);
        for (uint32_t group = 0; group < graph->group_count; group++)
            if (fold.passes[group] && books->holdings[group].cost[side] > 0)
                fold_group(&fold, group);
        scope_free(scratch);
    }
    return by_home;
}

static bool add_if_large(const MoveBooks *books, uint32_t home, Portion portion, Portions *portions)
{
    if (portion.amount < books->smaller_total / SURVIVOR_FROM || !may_move(books, &portion, home))
        return false;
    VEC_PUSH(books->scope, *portions, portion);
    return true;
}

void portions_add_spare(const MoveBooks *books, uint32_t home, const SpareCalls *spare,
                        const Portions *left_over, Portions *portions)
{
    Side side = spare->side;
    const Holding *callee = &books->holdings[spare->callee];
    /* Calls that another caller makes instead are no move, so only those that ended count. */
    int64_t ended = callee->entered[side] - callee->entered[side_other(side)];
    int64_t count = count_max(0, count_min(ended, spare->count));
    int64_t cost = count_scale(spare->cost, count, spare->count);
    int64_t amount = count_scale(callee->cost[side], cost, callee->inclusive[side]);
    Portion portion = {PORTION_CALLS, spare->callee, side, amount, .top = spare->callee};
    if (!add_if_large(books, home, portion, portions))
        return;
    for (size_t i = 0; i < left_over->count && i < MOST_PASSED_UP; i++) {
        Portion left = left_over->items[i];
        left.amount = count_scale(left.amount, count, ended);
        left.top = spare->callee;
        if (left.side == side)
            VEC_PUSH(books->scope, *portions, left);
    }
}

void portions_add_changes(const MoveBooks *books, uint32_t home, Portions *portions)
{
    Arcs arcs = graph_callees(books->pairing->graph, home);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        const Holding *callee = &books->holdings[arc->callee];
        if (!callee->change || !holding_survives(callee))
            continue;
        /* A boundary that moves may leave a test in the home, which then calls less often. */
        bool is_boundary = holding_is_renamed(callee) &&
                           graph_callers(books->pairing->graph, arc->callee).count == 1;
        if (arc->count[BASE] != arc->count[CANDIDATE] && !is_boundary)
            continue;
        int64_t change = is_boundary ? callee->change : holding_unexplained(callee);
        Side side = change < 0 ? BASE : CANDIDATE;
        int64_t amount = count_scale(count_abs(change), arc->cost[side], callee->inclusive[side]);
        add_if_large(books, home,
                     (Portion){PORTION_CHANGE, arc->callee, side, amount, .top = arc->callee},
                     portions);
    }
}

void portions_add_caller(const MoveBooks *books, uint32_t home, Portions *portions)
{
    const Holding *callee = &books->holdings[home];
    int64_t change = holding_unexplained(callee);
    Side side = change > 0 ? BASE : CANDIDATE;
    Arcs arcs = graph_callers(books->pairing->graph, home);
    for (size_t i = 0; i < arcs.count; i++) {
        uint32_t group = arcs.items[i]->caller;
        const Holding *caller = &books->holdings[group];
        if (!holding_survives(caller) && arcs.items[i]->count[side] > callee->entered[side] / 2 &&
            count_within(count_max(0, caller->cost[side]), count_abs(change), 100 / 3))
            add_if_large(books, home,
                         (Portion){PORTION_CALLER, group, side, caller->cost[side], .top = group},
                         portions);
    }
}

static int size_order(const void *left, const void *right)
{
    const Portion *a = left;
    const Portion *b = right;
    if (a->amount != b->amount)
        return ORDER(b->amount, a->amount);
    if (a->group != b->group)
        return ORDER(a->group, b->group);
    return a->top != b->top ? ORDER(a->top, b->top) : ORDER(a->kind, b->kind);
}

static int group_order(const void *left, const void *right)
{
    const Portion *a = left;
    const Portion *b = right;
    if (a->group != b->group)
        return ORDER(a->group, b->group);
    return a->side != b->side ? ORDER(a->side, b->side) : size_order(left, right);
}

void portions_merge(const MoveBooks *books, uint32_t home, Portions *portions)
{
    VEC_SORT(*portions, group_order);
    size_t kept = 0;
    for (size_t i = 0; i < portions->count;) {
        Portion sum = portions->items[i++];
        for (; i < portions->count && portions->items[i].group == sum.group &&
               portions->items[i].side == sum.side;
             i++)
            sum.amount = count_add_capped(sum.amount, portions->items[i].amount);
        sum.amount = count_min(sum.amount, holding_spare(&books->holdings[sum.group], sum.side));
        if (sum.amount > 0 && sum.group != home)
            portions->items[kept++] = sum;
    }
    portions->count = kept;
    VEC_SORT(*portions, size_order);
}
