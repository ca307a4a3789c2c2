/* Strong evidence goes first, and is tried again after each step that nets something: a portion
 * that is netted brings its calls and lines, among which those of others may be found.
 *
 *     traces    the other side makes the portion's calls, or runs its lines
 *     balance   portions of both sides together cancel the home's change
 *     cost      the home's cost went the other way
 *     trim      a portion that is far more than the other side shows keeps the excess
 *     along     what is small beside the netted work goes with it
 */
#include "moves/settle.h"

#include "moves/bids.h"

enum {
    MOST_ROUNDS = 8,
    /* Any branch changes a cost by less than this, so smaller costs that cancel show nothing. */
    SMALLEST_COST = 100,
    /* A part in this many is small: it explains no change, and is lost in the change that the same
     * work shows when it is compiled in another place. */
    SMALL_PART = 8,
    /* A side with this many functions whose calls the other side lacks was doing something else. */
    MANY_UNMATCHED = 2,
};

/* Work cannot reach the home without that of the function through which it was called. */
static void take_with_top(Bidding *bidding, Bid *bid, unsigned evidence)
{
    bid_take(bidding, bid, evidence);
    if (bid_is_open(bid->top) && !bid->top->portion->has_twin)
        bid_take(bidding, bid->top, evidence);
}

/* As an interpreter does on two scripts, the home called unrelated functions on each side. Some of
 * so many costs and calls agree by chance. */
static bool did_other_work(const Bidding *bidding)
{
    size_t absent[SIDES] = {0, 0};
    size_t found = 0;
    for (const Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        if (!bid_is_lone(bid) || bid->top != bid)
            continue;
        TraceVerdict calls = call_balance_judge(bidding->calls, bid->portion);
        absent[bid->portion->side] += calls == TRACE_ABSENT;
        found += calls == TRACE_FOUND;
    }
    return absent[BASE] >= found + MANY_UNMATCHED && absent[CANDIDATE] >= found + MANY_UNMATCHED;
}

static unsigned read_traces(const Bidding *bidding, Bid *bid)
{
    bid->calls = call_balance_judge(bidding->calls, bid->portion);
    bid->lines = line_balance_judge(bidding->lines, bid->portion);
    return (bid->calls == TRACE_FOUND && !bid->portion->has_twin ? MOVED_CALLS : 0) |
           (bid->lines == TRACE_FOUND ? MOVED_LINES : 0);
}

static bool take_by_traces(Bidding *bidding)
{
    bool any = false;
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        unsigned evidence = bid_is_open(bid) ? read_traces(bidding, bid) : 0;
        if (evidence)
            take_with_top(bidding, bid, evidence);
        any |= evidence != 0;
    }
    return any;
}

static bool may_balance(const Bid *bid)
{
    return bid_is_open(bid) && bid_is_lone(bid) && bid->lines != TRACE_ABSENT &&
           (bid_is_taken(bid->top) || (bid_is_open(bid->top) && bid_is_lone(bid->top)));
}

/* The calls that went may have cost anything up to their limit, so either sum may be the true one.
 */
static int64_t imbalance(const Bidding *bidding, const int64_t *netted, const int64_t *least)
{
    return count_min(count_abs(bidding_gap(bidding, netted, BASE)),
                     count_abs(bidding_gap(bidding, least, BASE)));
}

/* When a boundary between two functions moves, one goes, another comes, and the home's change is
 * their difference. That may be far less than either, so it must fit closely. */
static bool take_in_balance(Bidding *bidding)
{
    int64_t netted[SIDES] = {bidding->netted[BASE], bidding->netted[CANDIDATE]};
    int64_t least[SIDES] = {bidding->least[BASE], bidding->least[CANDIDATE]};
    int64_t before = imbalance(bidding, netted, least);
    for (const Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        if (may_balance(bid)) {
            netted[bid->portion->side] += bid->portion->amount;
            least[bid->portion->side] += bid->least;
        }
    }
    if (netted[BASE] == bidding->netted[BASE] || netted[CANDIDATE] == bidding->netted[CANDIDATE] ||
        before < SMALLEST_COST || imbalance(bidding, netted, least) >= before / 4)
        return false;
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++)
        if (may_balance(bid))
            bid_take(bidding, bid, MOVED_COST);
    return true;
}

/* The order in which portions may claim the home's change. */
typedef enum {
    CLAIM_LONE,       /* The function ran on one side only, and no trace speaks against it. */
    CLAIM_LOST_CALLS, /* The same, but the other side lacks its calls: it may have been edited. */
    CLAIM_SURVIVOR,
    CLAIM_NONE,
} CostClaim;

static CostClaim claim_of(const Bidding *bidding, const Bid *bid)
{
    const Portion *portion = bid->portion;
    if (!bid->top || portion->has_twin || bid->lines == TRACE_ABSENT)
        return CLAIM_NONE;
    if (bid_is_lone(bid))
        return bid->calls == TRACE_ABSENT ? CLAIM_LOST_CALLS : CLAIM_LONE;
    if (portion->kind == PORTION_CALLER)
        return CLAIM_SURVIVOR;
    if (portion->kind == PORTION_CALLS)
        return bid->calls == TRACE_ABSENT ? CLAIM_NONE : CLAIM_SURVIVOR;
    /* If a function keeps its name and its calls, it and its caller may simply have changed in
     * opposite directions. If it has a new name too, the boundary between the two has moved. */
    const Holding *callee = &bidding->books->holdings[portion->group];
    bool matches = count_within(count_max(0, -side_signed(portion->side, bidding->own)),
                                portion->amount, 100 / 3);
    return matches && holding_is_renamed(callee) ? CLAIM_SURVIVOR : CLAIM_NONE;
}

/* How much of a portion the other side must show. That a function no longer runs at all is half the
 * evidence, so a survivor needs twice as much. */
static int64_t cost_needed(const Bid *bid)
{
    int64_t needed = count_max(bid->least, bid->portion->amount / 2) / 3;
    return bid_is_lone(bid) ? needed : 2 * needed;
}

/* A survivor that is called less is a true finding as it stands. So it is netted only against a
 * change of the home's own that would otherwise remain. */
static int64_t cost_shown(const Bidding *bidding, const Bid *bid)
{
    Side side = bid->portion->side;
    if (bid_is_lone(bid))
        return bidding_gap(bidding, bidding->least, side);
    return count_min(bidding_gap(bidding, bidding->netted, side), -side_signed(side, bidding->own));
}

static bool cost_fits(const Bidding *bidding, const Bid *bid, CostClaim turn)
{
    if (claim_of(bidding, bid) > turn || bid->portion->amount < SMALLEST_COST)
        return false;
    if (bid->top == bid || bid_is_taken(bid->top))
        return cost_needed(bid) < cost_shown(bidding, bid);
    return bid_is_open(bid->top) && claim_of(bidding, bid->top) <= turn &&
           cost_needed(bid) + cost_needed(bid->top) < cost_shown(bidding, bid);
}

static bool take_turn(Bidding *bidding, Side side, CostClaim turn)
{
    int64_t sum = bidding->netted[side];
    for (const Bid *bid = bidding->bids; bid < bidding->end; bid++)
        if (bid->portion->side == side && bid_is_open(bid) && cost_fits(bidding, bid, turn))
            sum += bid->portion->amount;
    if (sum < bidding_gap(bidding, bidding->least, side) / SMALL_PART)
        return false;
    bool any = false;
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        if (bid->portion->side == side && bid_is_open(bid) && cost_fits(bidding, bid, turn)) {
            take_with_top(bidding, bid, MOVED_COST);
            any = true;
        }
    }
    return any;
}

/* Only one side may go by cost. A portion may be more than the gap that it fills, and else the
 * excess would be taken for a gap on the other side. */
static bool take_by_cost(Bidding *bidding, bool *went_by_cost)
{
    Side side = bidding_gap(bidding, bidding->least, BASE) > 0 ? BASE : CANDIDATE;
    for (CostClaim turn = CLAIM_LONE; turn < CLAIM_NONE && !went_by_cost[side_other(side)]; turn++)
        if (take_turn(bidding, side, turn))
            return went_by_cost[side] = true;
    return false;
}

/* Calls show that work moved, but not that all of it did: a new function may wrap an old call in a
 * costly loop. If one portion is the main cause of a large excess, only what is shown is netted. */
static void trim(Bidding *bidding, const Bid *bid)
{
    const Portion *portion = bid->portion;
    bool is_change = portion->kind == PORTION_CHANGE;
    int64_t excess =
        -bidding_gap(bidding, is_change ? bidding->netted : bidding->least, portion->side);
    int64_t cut = count_min(excess, bid->least);
    bool is_main_cause = excess > bidding->netted[portion->side] / 4 && cut > portion->amount / 2 &&
                         bid->least >= excess / 2;
    if (is_change ? cut > 0 : is_main_cause)
        bid_cut(bidding, bid, bid->least - cut);
}

static void take_along(Bidding *bidding, Side side)
{
    int64_t amount = bidding->netted[side];
    int64_t least = amount / SMALL_PART;
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        const Portion *portion = bid->portion;
        if (portion->side != side || !bid_is_open(bid) || claim_of(bidding, bid) != CLAIM_LONE ||
            (bid->top != bid && !bid->top->portion->netted) || portion->amount > amount ||
            bid->least > least || portion->amount < SMALLEST_COST)
            continue;
        amount -= portion->amount;
        least -= bid->least;
        bid_take(bidding, bid, MOVED_ALONG);
    }
}

/* A rule is cited only where it made a difference. */
static void drop_idle_vetoes(const Bidding *bidding)
{
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++)
        if (bid->portion->veto && !read_traces(bidding, bid) &&
            (claim_of(bidding, bid) == CLAIM_NONE || cost_needed(bid) >= cost_shown(bidding, bid)))
            bid->portion->veto = NULL;
}

void moves_settle(Scope *scope, const MoveBooks *books, CallBalance *calls, uint32_t home,
                  Portions *portions)
{
    Bidding bidding = bidding_open(scope, books, calls, home, portions);
    bool went_by_cost[SIDES] = {false, false};
    int rounds = did_other_work(&bidding) ? 0 : MOST_ROUNDS;
    for (bool any = true; any && rounds > 0; rounds--)
        any = take_by_traces(&bidding) || take_in_balance(&bidding) ||
              take_by_cost(&bidding, went_by_cost);
    for (const Bid *bid = bidding.bids; bid < bidding.end; bid++)
        if (bid_is_taken(bid) && bid->lines != TRACE_FOUND)
            trim(&bidding, bid);
    for (Side side = BASE; side < SIDES; side++)
        take_along(&bidding, side);
    drop_idle_vetoes(&bidding);
}
