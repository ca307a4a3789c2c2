/* Evidence from cost: the caller's own cost went the other way. Costs also cancel by chance, so
 * this is the weakest kind, and calls or lines can speak against it. */
#include "moves/search.h"

/* The cost that the other side has, and that this side's sum of candidates does not account for. */
static int64_t gap(const MoveCaller *caller, const int64_t *sums, Side side)
{
    return count_add_capped(sums[side_other(side)] - sums[side],
                            more_on_other_side(side, caller->change));
}

static bool is_one_sided(const MoveCandidate *candidate)
{
    return candidate->kind == MOVE_ONE_SIDED;
}

static bool may_balance(const MoveCandidate *candidate)
{
    const MoveCandidate *parent = candidate->parent;
    return candidate_is_open(candidate) && is_one_sided(candidate) &&
           candidate->lines != TRACE_ABSENT &&
           (candidate_is_accepted(parent) || (candidate_is_open(parent) && is_one_sided(parent)));
}

/* A call costs anything up to CALL_COST, so either sum may be the true one. */
static int64_t imbalance(const MoveCaller *caller, const int64_t *netted, const int64_t *bare)
{
    return count_min(count_abs(gap(caller, netted, BASE)), count_abs(gap(caller, bare, BASE)));
}

/* When the boundary between a caller and its callee moves, one callee goes, another comes, and the
 * caller's change is their difference. That may be far less than either, so it must fit closely. */
bool cost_accept_balanced(MoveCaller *caller)
{
    int64_t netted[SIDES] = {caller->netted[BASE], caller->netted[CANDIDATE]};
    int64_t bare[SIDES] = {caller->bare[BASE], caller->bare[CANDIDATE]};
    int64_t before = imbalance(caller, netted, bare);
    for (const MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        if (may_balance(candidate)) {
            netted[candidate->side] += candidate->amount;
            bare[candidate->side] += candidate->bare;
        }
    }
    if (netted[BASE] == caller->netted[BASE] || netted[CANDIDATE] == caller->netted[CANDIDATE] ||
        before < SMALLEST_COST || imbalance(caller, netted, bare) >= before / LEFT_OVER_PART)
        return false;
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++)
        if (may_balance(candidate))
            candidate_accept(caller, candidate, MOVED_COST);
    return true;
}

/* How well a candidate would explain the caller's change. Better odds get an earlier turn. */
typedef enum {
    ODDS_NONE,
    ODDS_LOW,  /* Part of a survivor, or a wrapper. */
    ODDS_FAIR, /* A one-sided function whose calls are lost: it may have been edited as it moved. */
    ODDS_HIGH, /* A one-sided function against which nothing speaks. */
} CostOdds;

/* A callee that keeps its name and its calls may simply have got faster as its caller got slower.
 * If it has a new name too, and the two changes are alike, the boundary between them has moved. */
static bool is_moved_boundary(const MoveCaller *caller, const MoveCandidate *candidate)
{
    int64_t shown = count_max(0, more_on_other_side(candidate->side, caller->change));
    return count_within(shown, candidate->amount, ROUGHLY_WITHIN) &&
           group_is_renamed(&caller->search->groups[candidate->callee]);
}

static CostOdds odds_of(const MoveCaller *caller, const MoveCandidate *candidate)
{
    if (!candidate->parent || candidate->has_twin || candidate->lines == TRACE_ABSENT)
        return ODDS_NONE;
    switch (candidate->kind) {
    case MOVE_ONE_SIDED:
        return candidate->calls == TRACE_ABSENT ? ODDS_FAIR : ODDS_HIGH;
    case MOVE_CALLS:
        return candidate->calls == TRACE_ABSENT ? ODDS_NONE : ODDS_LOW;
    case MOVE_CHANGE:
        return is_moved_boundary(caller, candidate) ? ODDS_LOW : ODDS_NONE;
    case MOVE_WRAPPER:
        break;
    }
    return ODDS_LOW;
}

/* What is left of a candidate where it is not called, however cheap its calls are. */
static int64_t least_work(const MoveCandidate *candidate)
{
    return count_max(candidate->bare, candidate->amount / MAIN_PART);
}

/* How much of a candidate the other side must show. */
static int64_t cost_needed(const MoveCandidate *candidate)
{
    int64_t needed = least_work(candidate) / SHOWN_PART;
    return is_one_sided(candidate) ? needed : SURVIVOR_FACTOR * needed;
}

/* A survivor that is called less is a true finding as it stands. So it is netted only against a
 * change of the caller's own that would otherwise remain. */
static int64_t cost_shown(const MoveCaller *caller, const MoveCandidate *candidate)
{
    Side side = candidate->side;
    if (is_one_sided(candidate))
        return gap(caller, caller->bare, side);
    return count_min(gap(caller, caller->netted, side), more_on_other_side(side, caller->change));
}

bool cost_shows(const MoveCaller *caller, const MoveCandidate *candidate)
{
    return odds_of(caller, candidate) != ODDS_NONE &&
           cost_needed(candidate) < cost_shown(caller, candidate);
}

static bool fits(const MoveCaller *caller, const MoveCandidate *candidate, Side side, CostOdds odds)
{
    const MoveCandidate *parent = candidate->parent;
    if (candidate->side != side || !candidate_is_open(candidate) ||
        odds_of(caller, candidate) < odds || candidate->amount < SMALLEST_COST)
        return false;
    if (parent == candidate || candidate_is_accepted(parent))
        return cost_shows(caller, candidate);
    return candidate_is_open(parent) && odds_of(caller, parent) >= odds &&
           cost_needed(candidate) + cost_needed(parent) < cost_shown(caller, candidate);
}

/* Those that fit, unless together they are too small to be why the caller changed. */
static bool accept_fitting(MoveCaller *caller, Side side, CostOdds odds)
{
    int64_t sum = caller->netted[side];
    for (const MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++)
        sum += fits(caller, candidate, side, odds) ? candidate->amount : 0;
    if (sum < gap(caller, caller->bare, side) / SMALL_PART)
        return false;
    bool any = false;
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        if (fits(caller, candidate, side, odds)) {
            candidate_accept_with_parent(caller, candidate, MOVED_COST);
            any = caller->went_by_cost[side] = true;
        }
    }
    return any;
}

/* Only one side's candidates may go by cost. One may be larger than the gap that it fills, and the
 * excess must not be taken for a gap on the other side. */
bool cost_accept_opposite(MoveCaller *caller)
{
    Side side = gap(caller, caller->bare, BASE) > 0 ? BASE : CANDIDATE;
    return !caller->went_by_cost[side_other(side)] &&
           (accept_fitting(caller, side, ODDS_HIGH) || accept_fitting(caller, side, ODDS_FAIR) ||
            accept_fitting(caller, side, ODDS_LOW));
}

/* Calls show that work moved, but not that all of it did: a new function may wrap an old call in a
 * costly loop. If one candidate is the main cause of a large excess, only what is shown is netted.
 */
void cost_trim(MoveCaller *caller, MoveCandidate *candidate)
{
    Side side = candidate->side;
    bool is_change = candidate->kind == MOVE_CHANGE;
    int64_t excess = -gap(caller, is_change ? caller->netted : caller->bare, side);
    int64_t cut = count_min(excess, candidate->bare);
    bool is_main_cause = excess > caller->netted[side] / LEFT_OVER_PART &&
                         cut > candidate->amount / MAIN_PART &&
                         candidate->bare >= excess / MAIN_PART;
    if (is_change ? cut > 0 : is_main_cause) {
        caller->netted[side] -= candidate->netted - (candidate->bare - cut);
        caller->bare[side] -= cut;
        candidate->netted = candidate->bare - cut;
    }
}

/* The same work costs a little more or less in another place, which hides a small callee that moved
 * with it. A new function whose calls are cheap is not small for that. */
void cost_accept_small(MoveCaller *caller, Side side)
{
    int64_t room = caller->netted[side];
    int64_t bare_room = room / SMALL_PART;
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        if (candidate->side != side || !candidate_is_open(candidate) ||
            odds_of(caller, candidate) != ODDS_HIGH ||
            (candidate->parent != candidate && !candidate->parent->netted) ||
            candidate->amount > room || least_work(candidate) > bare_room ||
            candidate->amount < SMALLEST_COST)
            continue;
        room -= candidate->amount;
        bare_room -= least_work(candidate);
        candidate_accept(caller, candidate, MOVED_ALONG);
    }
}
