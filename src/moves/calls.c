#include "moves/calls.h"

enum {
    MOST_CALLS_READ = 1 << 16, /* Arcs of one function, by all its callers together. */
    CONSERVED_WITHIN = 10,     /* Percent. */
    SMALLEST_COUNT = 4,
};

/* The calls of one function on one side. */
typedef struct {
    int64_t netted;  /* By the home, and by what is netted in it. */
    int64_t scaled;  /* What the home would add, were it called as often as on the other side. */
    int64_t offered; /* By the portions that are not, or not yet. */
    int64_t cost;    /* Inclusive, of both. */
    int64_t most;    /* The most that one portion offered... */
    uint32_t maker;  /* ...and that portion's group. */
    bool may_move;   /* It ran on this side only, and may have moved too: its calls then end. */
} CallTally;

typedef struct {
    CallTally on[SIDES];
    bool is_listed;
} CalleeTally;

struct CallBalance {
    const MoveBooks *books;
    uint32_t home;
    CalleeTally *tallies; /* By group. */
    VEC(uint32_t) listed;
};

CallBalance *call_balance_new(const MoveBooks *books)
{
    CallBalance *balance = NEW(books->scope, CallBalance, 1);
    balance->books = books;
    balance->tallies = NEW(books->scope, CalleeTally, books->pairing->groups.count);
    return balance;
}

static CallTally *tally_of(CallBalance *balance, uint32_t callee, Side side)
{
    CalleeTally *tally = &balance->tallies[callee];
    if (!tally->is_listed)
        VEC_PUSH(balance->books->scope, balance->listed, callee);
    tally->is_listed = true;
    return &tally->on[side];
}

/* Each home of a function reads all its calls, so those of a hub would take quadratic time. */
static Arcs calls_of_portion(const CallBalance *balance, const Portion *portion)
{
    const Graph *graph = balance->books->pairing->graph;
    Arcs arcs = graph_callees(graph, portion->group);
    if (arcs.count * graph_callers(graph, portion->group).count > MOST_CALLS_READ)
        arcs.count = 0;
    return arcs;
}

static int64_t count_in(const CallBalance *balance, const Portion *portion, const Arc *arc)
{
    int64_t count = arc_collected_calls(arc, portion->side);
    if (portion->kind != PORTION_CHANGE)
        return portion_of(balance->books, portion, count);
    const int64_t *cost = balance->books->holdings[portion->group].cost;
    int64_t change = count_max(portion->amount, count_abs(cost[CANDIDATE] - cost[BASE]));
    count = count_max(0, count - arc_collected_calls(arc, side_other(portion->side)));
    return count_scale(count, portion->amount, change);
}

static int64_t cost_of_calls(const Arc *arc, Side side, int64_t count)
{
    return count_scale(arc->cost[side], count, arc->count[side]);
}

/* The graph has no arc for these. A callee that calls the home back makes them once it has moved.
 */
static int64_t calls_of_itself(const MoveBooks *books, uint32_t home, Side side)
{
    return count_max(0, books->holdings[home].calls[side] - books->holdings[home].entered[side]);
}

static CallTally own_calls(const Holding *home, const Arc *arc, Side side)
{
    int64_t count = arc_collected_calls(arc, side);
    int64_t more = count_max(0, home->calls[side_other(side)] - home->calls[side]);
    return (CallTally){count, count_scale(count, more, home->calls[side]), .cost = arc->cost[side]};
}

void call_balance_begin(CallBalance *balance, uint32_t home)
{
    for (size_t i = 0; i < balance->listed.count; i++)
        balance->tallies[balance->listed.items[i]] = (CalleeTally){0};
    balance->listed.count = 0;
    balance->home = home;
    Arcs arcs = graph_callees(balance->books->pairing->graph, home);
    for (Side side = BASE; side < SIDES; side++) {
        tally_of(balance, home, side)->netted = calls_of_itself(balance->books, home, side);
        for (size_t i = 0; i < arcs.count; i++)
            *tally_of(balance, arcs.items[i]->callee, side) =
                own_calls(&balance->books->holdings[home], arcs.items[i], side);
    }
}

void call_balance_offer(CallBalance *balance, const Portion *portion)
{
    tally_of(balance, portion->group, portion->side)->may_move |= portion->kind == PORTION_LONE;
    Arcs arcs = calls_of_portion(balance, portion);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        CallTally *tally = tally_of(balance, arc->callee, portion->side);
        int64_t count = count_in(balance, portion, arc);
        tally->offered = count_add_capped(tally->offered, count);
        tally->cost = count_add_capped(tally->cost, cost_of_calls(arc, portion->side, count));
        if (count > tally->most) {
            tally->most = count;
            tally->maker = portion->group;
        }
    }
}

void call_balance_add(CallBalance *balance, const Portion *portion)
{
    Arcs arcs = calls_of_portion(balance, portion);
    for (size_t i = 0; i < arcs.count; i++) {
        CallTally *tally = tally_of(balance, arcs.items[i]->callee, portion->side);
        int64_t count = count_in(balance, portion, arcs.items[i]);
        tally->offered = count_max(0, tally->offered - count);
        tally->netted = count_add_capped(tally->netted, count);
    }
}

SpareCallList call_balance_spare(Scope *scope, const CallBalance *balance)
{
    SpareCallList list = {0};
    for (size_t i = 0; i < balance->listed.count; i++) {
        uint32_t callee = balance->listed.items[i];
        const CallTally *on = balance->tallies[callee].on;
        int64_t all[SIDES] = {count_add_capped(on[BASE].netted, on[BASE].offered),
                              count_add_capped(on[CANDIDATE].netted, on[CANDIDATE].offered)};
        Side side = all[BASE] > all[CANDIDATE] ? BASE : CANDIDATE;
        int64_t count = all[side] - all[side_other(side)];
        if (count && callee != balance->home && holding_survives(&balance->books->holdings[callee]))
            VEC_PUSH(
                scope, list,
                (SpareCalls){callee, side, count, count_scale(on[side].cost, count, all[side])});
    }
    return list;
}

/* How many of a portion's calls the other side makes. */
typedef struct {
    int64_t found, lost;
    int64_t found_cost, lost_cost;
    size_t callees_found, callees_lost;
} CallMatch;

static int64_t calls_missing(const CallBalance *balance, uint32_t callee, Side side, bool offered)
{
    const CallTally *on = balance->tallies[callee].on;
    int64_t missing = count_max(
        0, count_add_capped(on[side_other(side)].netted - on[side].netted, -on[side].scaled));
    return offered ? count_add_capped(missing, on[side_other(side)].offered) : missing;
}

/* Whether the two sides call the function equally often, with this portion or with all of them. */
static bool is_conserved(const CallBalance *balance, uint32_t callee, Side side, int64_t count)
{
    const CallTally *on = balance->tallies[callee].on;
    const CallTally *other = &on[side_other(side)];
    int64_t missing = other->netted - on[side].netted;
    int64_t with_offered = count_add_capped(missing, other->offered);
    return count_within(count_max(0, missing), count, CONSERVED_WITHIN) ||
           count_within(count_max(0, missing), on[side].offered, CONSERVED_WITHIN) ||
           count_within(count_max(0, with_offered), on[side].offered, CONSERVED_WITHIN);
}

/* Unrelated functions call the same helpers, so more calls of one are not always enough. A home
 * that is called far more or less often does other work, and there only equal counts show a move,
 * if they are too large to be equal by chance. So it is in the other side's portions too; but the
 * calls of part of a function are an estimate, which cannot be held to that. */
static bool counts_agree(const CallBalance *balance, const Portion *portion, uint32_t callee,
                         int64_t count, bool offered)
{
    const Holding *holdings = balance->books->holdings;
    const int64_t *calls = holdings[balance->home].calls;
    if (!count_within(calls[BASE], calls[CANDIDATE], 100 / 3))
        return count >= SMALLEST_COUNT && is_conserved(balance, callee, portion->side, count);
    int64_t whole = holdings[portion->group].cost[portion->side];
    return !offered || !count_within(portion->amount, whole, CONSERVED_WITHIN) ||
           is_conserved(balance, callee, portion->side, count);
}

/* With `offered`, calls are also found in portions of the other side that are not netted. */
static CallMatch match_calls(const CallBalance *balance, const Portion *portion, bool offered)
{
    CallMatch match = {0};
    Side side = portion->side;
    Arcs arcs = calls_of_portion(balance, portion);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        int64_t count = count_in(balance, portion, arc);
        int64_t found = count_min(count, calls_missing(balance, arc->callee, side, offered));
        if (found && !counts_agree(balance, portion, arc->callee, count, offered))
            found = 0;
        int64_t lost = balance->tallies[arc->callee].on[side].may_move ? 0 : count - found;
        match.found = count_add_capped(match.found, found);
        match.lost = count_add_capped(match.lost, lost);
        match.found_cost = count_add_capped(match.found_cost, cost_of_calls(arc, side, found));
        match.lost_cost = count_add_capped(match.lost_cost, cost_of_calls(arc, side, lost));
        match.callees_found += found > lost;
        match.callees_lost += found < lost;
    }
    return match;
}

/* Most of the calls or, as one busy callee can drown out the rest, most of several callees. But not
 * if the calls that are lost did most of the work. */
static bool is_found(CallMatch match, const Portion *portion)
{
    return (match.found > match.lost || match.callees_found > match.callees_lost + 1) &&
           match.lost_cost <= count_add_capped(match.found_cost, portion->amount);
}

/* Whether the other side makes the portion's calls from more than one function. If a single one
 * makes them all, that is a rename or a replacement, which is not for a move to hide. */
static bool is_split(const CallBalance *balance, const Portion *portion)
{
    Side other = side_other(portion->side);
    Arcs arcs = calls_of_portion(balance, portion);
    const CallTally *busiest = NULL;
    int64_t most = 0;
    for (size_t i = 0; i < arcs.count; i++) {
        const CallTally *tally = &balance->tallies[arcs.items[i]->callee].on[other];
        int64_t count = count_min(count_in(balance, portion, arcs.items[i]), tally->most);
        busiest = count > most ? tally : busiest;
        most = count_max(most, count);
    }
    for (size_t i = 0; busiest && i < arcs.count; i++) {
        uint32_t callee = arcs.items[i]->callee;
        int64_t count = count_in(balance, portion, arcs.items[i]);
        if (count && calls_missing(balance, callee, portion->side, true) > count / 2 &&
            !graph_find(balance->books->pairing->graph, busiest->maker, callee))
            return true;
    }
    return false;
}

TraceVerdict call_balance_judge(const CallBalance *balance, const Portion *portion)
{
    CallMatch match = match_calls(balance, portion, false);
    if (is_found(match, portion) ||
        (is_found(match_calls(balance, portion, true), portion) && is_split(balance, portion)))
        return TRACE_FOUND;
    /* A few cheap calls on a cold path may be another caller's. */
    return match.lost_cost > portion->amount / 4 ? TRACE_ABSENT : TRACE_SILENT;
}
