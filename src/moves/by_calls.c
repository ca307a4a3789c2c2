/* Evidence from calls. Work that moves takes its calls with it. So count the calls that the caller
 * and its accepted candidates make on each side: a candidate is found if the other side has its
 * calls to spare. */
#include "moves/search.h"

/* The calls of one function on one side. */
typedef struct {
    int64_t accepted; /* By the caller, and by its accepted candidates. */
    int64_t scaled;   /* What the caller would add if it ran as often as on the other side. */
    int64_t open;     /* By the other candidates. */
    int64_t cost;     /* Inclusive, of the accepted and the open ones. */
    int64_t most;     /* The most that one candidate makes... */
    uint32_t maker;   /* ...and that candidate's callee. */
    bool may_move;    /* It is a one-sided candidate itself, so its calls may simply have ended. */
} CallCounts;

typedef struct {
    uint32_t callee;
    CallCounts on[SIDES];
} CallTally;

typedef struct CallTallies {
    uint32_t caller;
    VEC(CallTally) list;
    uint32_t *place; /* By group: where in the list it is, if it is there. */
    ExtraCallList extra;
} CallTallies;

CallTallies *calls_new(const MoveSearch *search)
{
    CallTallies *calls = NEW(search->scope, CallTallies, 1);
    calls->place = NEW(search->scope, uint32_t, search->pairing->groups.count);
    return calls;
}

/* By side. They may move when a function is first asked for. */
static CallCounts *counts_of(const MoveSearch *search, uint32_t callee)
{
    CallTallies *calls = search->calls;
    uint32_t *place = &calls->place[callee];
    if (*place >= calls->list.count || calls->list.items[*place].callee != callee) {
        *place = (uint32_t)calls->list.count;
        VEC_PUSH(search->scope, calls->list, (CallTally){.callee = callee});
    }
    return calls->list.items[*place].on;
}

static Arcs arcs_of(const MoveSearch *search, const MoveCandidate *candidate)
{
    const Graph *graph = search->pairing->graph;
    Arcs arcs = graph_callees(graph, candidate->callee);
    if (arcs.count * graph_callers(graph, candidate->callee).count > MOST_CALLS_READ)
        arcs.count = 0;
    return arcs;
}

/* How many of an arc's calls are the candidate's. */
static int64_t count_in(const MoveSearch *search, const MoveCandidate *candidate, const Arc *arc)
{
    int64_t count = arc_collected_calls(arc, candidate->side);
    if (candidate->kind != MOVE_CHANGE)
        return candidate_part(search, candidate, count);
    const int64_t *cost = search->groups[candidate->callee].cost;
    int64_t change = count_max(candidate->amount, count_abs(cost[CANDIDATE] - cost[BASE]));
    count = count_max(0, count - arc_collected_calls(arc, side_other(candidate->side)));
    return count_scale(count, candidate->amount, change);
}

static int64_t cost_of_calls(const Arc *arc, Side side, int64_t count)
{
    return count_scale(arc->cost[side], count, arc->count[side]);
}

static void tally_caller(const MoveSearch *search, uint32_t caller, Side side)
{
    const int64_t *runs = search->groups[caller].calls;
    /* The graph has no arc for recursion, which a callee that calls back becomes once it moves. */
    counts_of(search, caller)[side].accepted =
        count_max(0, runs[side] - search->books[caller].entered[side]);
    int64_t more_runs = count_max(0, runs[side_other(side)] - runs[side]);
    Arcs arcs = graph_callees(search->pairing->graph, caller);
    for (size_t i = 0; i < arcs.count; i++) {
        CallCounts *counts = &counts_of(search, arcs.items[i]->callee)[side];
        counts->accepted = arc_collected_calls(arcs.items[i], side);
        counts->scaled = more_runs ? count_scale(counts->accepted, more_runs, runs[side]) : 0;
        counts->cost = arcs.items[i]->cost[side];
    }
}

static void tally_candidate(const MoveSearch *search, const MoveCandidate *candidate)
{
    Side side = candidate->side;
    counts_of(search, candidate->callee)[side].may_move = candidate->kind == MOVE_ONE_SIDED;
    Arcs arcs = arcs_of(search, candidate);
    for (size_t i = 0; i < arcs.count; i++) {
        CallCounts *counts = &counts_of(search, arcs.items[i]->callee)[side];
        int64_t count = count_in(search, candidate, arcs.items[i]);
        counts->open = count_add_capped(counts->open, count);
        counts->cost = count_add_capped(counts->cost, cost_of_calls(arcs.items[i], side, count));
        if (count > counts->most) {
            counts->most = count;
            counts->maker = candidate->callee;
        }
    }
}

void calls_tally(const MoveSearch *search, uint32_t caller, MoveCandidates candidates)
{
    search->calls->caller = caller;
    search->calls->list.count = 0;
    for (Side side = BASE; side < SIDES; side++)
        tally_caller(search, caller, side);
    for (size_t i = 0; i < candidates.count; i++)
        tally_candidate(search, &candidates.items[i]);
}

void calls_accept(const MoveSearch *search, const MoveCandidate *candidate)
{
    Arcs arcs = arcs_of(search, candidate);
    for (size_t i = 0; i < arcs.count; i++) {
        CallCounts *counts = &counts_of(search, arcs.items[i]->callee)[candidate->side];
        int64_t count = count_in(search, candidate, arcs.items[i]);
        counts->open = count_max(0, counts->open - count);
        counts->accepted = count_add_capped(counts->accepted, count);
    }
}

ExtraCallList calls_extra(const MoveSearch *search)
{
    CallTallies *calls = search->calls;
    calls->extra.count = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        uint32_t callee = calls->list.items[i].callee;
        const CallCounts *on = calls->list.items[i].on;
        int64_t all[SIDES] = {count_add_capped(on[BASE].accepted, on[BASE].open),
                              count_add_capped(on[CANDIDATE].accepted, on[CANDIDATE].open)};
        Side side = all[BASE] > all[CANDIDATE] ? BASE : CANDIDATE;
        int64_t count = all[side] - all[side_other(side)];
        if (count && callee != calls->caller && group_survives(&search->groups[callee]))
            VEC_PUSH(
                search->scope, calls->extra,
                (ExtraCalls){callee, side, count, count_scale(on[side].cost, count, all[side])});
    }
    return calls->extra;
}

/* Where on the other side a candidate's calls are looked for. */
typedef enum { IN_CALLER, IN_CANDIDATES_TOO } CallPlaces;

static int64_t spare_on_other_side(const CallCounts *on, Side side, CallPlaces places)
{
    const CallCounts *other = &on[side_other(side)];
    int64_t spare =
        count_max(0, count_add_capped(other->accepted - on[side].accepted, -on[side].scaled));
    return places == IN_CALLER ? spare : count_add_capped(spare, other->open);
}

/* Whether this side's open candidates make as many calls as the other side has over. */
static bool counts_are_equal(const CallCounts *on, Side side)
{
    const CallCounts *other = &on[side_other(side)];
    int64_t over = count_add_capped(other->accepted - on[side].accepted, other->open);
    return count_within(count_max(0, over), on[side].open, SAME_WITHIN);
}

/* Unrelated functions call the same helpers, so spare calls are not always enough. The counts must
 * also be equal if the caller runs far more or less often, or if other candidates make the calls.
 * The second is not asked of part of a function, whose counts are only an estimate. */
static bool counts_agree(const MoveSearch *search, const MoveCandidate *candidate,
                         const CallCounts *on, int64_t count, CallPlaces places)
{
    const int64_t *runs = search->groups[search->calls->caller].calls;
    if (!count_within(runs[BASE], runs[CANDIDATE], ROUGHLY_WITHIN))
        return count >= FEWEST_CALLS && counts_are_equal(on, candidate->side);
    int64_t whole = search->groups[candidate->callee].cost[candidate->side];
    return places == IN_CALLER || !count_within(candidate->amount, whole, SAME_WITHIN) ||
           counts_are_equal(on, candidate->side);
}

/* How many of a candidate's calls the other side makes. */
typedef struct {
    int64_t found, lost;
    int64_t found_cost, lost_cost;
    size_t callees_found, callees_lost;
} CallMatch;

static CallMatch match_calls(const MoveSearch *search, const MoveCandidate *candidate,
                             CallPlaces places)
{
    CallMatch match = {0};
    Side side = candidate->side;
    Arcs arcs = arcs_of(search, candidate);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        const CallCounts *on = counts_of(search, arc->callee);
        int64_t count = count_in(search, candidate, arc);
        int64_t found = count_min(count, spare_on_other_side(on, side, places));
        if (found && !counts_agree(search, candidate, on, count, places))
            found = 0;
        int64_t lost = on[side].may_move ? 0 : count - found;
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
static bool is_found(CallMatch match, const MoveCandidate *candidate)
{
    return (match.found > match.lost ||
            match.callees_found >= match.callees_lost + FEWEST_CALLEES) &&
           match.lost_cost <= count_add_capped(match.found_cost, candidate->amount);
}

/* Whether the other side makes the candidate's calls from more than one function. If a single one
 * makes them all, that is a rename or a replacement, which is not for a move to hide. */
static bool is_split(const MoveSearch *search, const MoveCandidate *candidate)
{
    Side side = candidate->side;
    Arcs arcs = arcs_of(search, candidate);
    uint32_t main_maker = 0;
    int64_t most = 0;
    for (size_t i = 0; i < arcs.count; i++) {
        const CallCounts *other = &counts_of(search, arcs.items[i]->callee)[side_other(side)];
        int64_t count = count_min(count_in(search, candidate, arcs.items[i]), other->most);
        main_maker = count > most ? other->maker : main_maker;
        most = count_max(most, count);
    }
    for (size_t i = 0; most && i < arcs.count; i++) {
        uint32_t callee = arcs.items[i]->callee;
        int64_t count = count_in(search, candidate, arcs.items[i]);
        int64_t spare = spare_on_other_side(counts_of(search, callee), side, IN_CANDIDATES_TOO);
        if (count && spare > count / MAIN_PART &&
            !graph_find(search->pairing->graph, main_maker, callee))
            return true;
    }
    return false;
}

Trace calls_trace(const MoveSearch *search, const MoveCandidate *candidate)
{
    CallMatch match = match_calls(search, candidate, IN_CALLER);
    if (is_found(match, candidate) ||
        (is_found(match_calls(search, candidate, IN_CANDIDATES_TOO), candidate) &&
         is_split(search, candidate)))
        return TRACE_FOUND;
    /* A few cheap calls on a cold path may be another caller's. */
    return match.lost_cost > candidate->amount / LEFT_OVER_PART ? TRACE_ABSENT : TRACE_UNKNOWN;
}
