/* What each group has left to give or to explain, and the one way to record a move. */
#include "graph/flow.h"
#include "moves/search.h"

void books_open(MoveSearch *search)
{
    int64_t totals[SIDES] = {0, 0};
    search->groups = search->pairing->groups.items;
    search->books = RESERVE(search->scope, MoveBooks, search->pairing->groups.count);
    for (size_t i = 0; i < search->pairing->groups.count; i++) {
        const int64_t *cost = search->groups[i].cost;
        search->books[i] = (MoveBooks){.change = cost[CANDIDATE] - cost[BASE]};
        totals[BASE] += cost[BASE];
        totals[CANDIDATE] += cost[CANDIDATE];
    }
    search->smaller_total = count_min(totals[BASE], totals[CANDIDATE]);
    const Graph *graph = search->pairing->graph;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
        MoveBooks *callee = &search->books[arc->callee];
        for (Side side = BASE; side < SIDES; side++) {
            callee->entered[side] = count_add_capped(callee->entered[side], arc->count[side]);
            callee->inclusive[side] = count_add_capped(callee->inclusive[side], arc->cost[side]);
        }
    }
}

int64_t books_unexplained(const MoveSearch *search, uint32_t group)
{
    const Group *sums = &search->groups[group];
    int64_t change = search->books[group].change;
    Side high = change > 0 ? CANDIDATE : BASE;
    Side low = side_other(high);
    int64_t more_calls = count_max(0, sums->calls[high] - sums->calls[low]);
    int64_t by_calls = count_max(0, count_scale(sums->cost[low], more_calls, sums->calls[low]));
    return side_signed(high, count_max(0, count_abs(change) - by_calls));
}

int64_t books_spare(const MoveSearch *search, uint32_t group, Side side)
{
    const MoveBooks *books = &search->books[group];
    return count_min(search->groups[group].cost[side] - books->given[side],
                     side_signed(side, books->change));
}

int64_t candidate_part(const MoveSearch *search, const MoveCandidate *candidate, int64_t whole)
{
    return scale_to_nearest(whole, candidate->amount,
                            search->groups[candidate->callee].cost[candidate->side]);
}

const Rule *books_veto(const MoveSearch *search, uint32_t caller, const MoveCandidate *candidate)
{
    const Function *callee = search->groups[candidate->callee].largest[candidate->side];
    const Rule *veto = NULL;
    for (Side side = BASE; !veto && side < SIDES; side++)
        veto = vetoes_find(search->pairing->vetoes, callee,
                           group_largest(&search->groups[caller], side));
    return veto;
}

/* Think of the costs of the callee's members as laid end to end: each move takes the next stretch.
 */
static void add_moves(const MoveSearch *search, uint32_t caller, const MoveCandidate *candidate,
                      int64_t shown)
{
    Side side = candidate->side;
    Group *callee = &search->groups[candidate->callee];
    MoveBooks *books = &search->books[candidate->callee];
    Apportioner apportioner = {shown, .total = candidate->netted};
    int64_t start = books->given[side];
    int64_t left = candidate->netted;
    for (size_t i = 0; left && i < callee->member_count; i++) {
        const Function *member = callee->members[i];
        if (member->side != side || member->cost <= 0)
            continue;
        int64_t amount = count_min(left, member->cost - start);
        if (amount > 0) {
            int64_t part = apportion(&apportioner, amount);
            Move move = {member, start, amount, part, caller, candidate->evidence};
            VEC_PUSH(search->keep, callee->given, move);
            VEC_PUSH(search->keep, search->groups[caller].moves, move);
            left -= amount;
        }
        start = count_max(0, start - member->cost);
    }
    books->given[side] += candidate->netted;
    books->change -= side_signed(side, candidate->netted);
    search->books[caller].change += side_signed(side, candidate->netted);
}

static bool is_followed(const Explanation *explanation, const Group *group)
{
    return explanation_follows(explanation, group_largest(group, BASE)) ||
           explanation_follows(explanation, group_largest(group, CANDIDATE));
}

/* For further events, for the reasons, and for `rules explain`. */
static void keep_decision(const MoveSearch *search, uint32_t caller, const MoveCandidate *candidate,
                          int64_t change)
{
    Group *into = &search->groups[caller];
    Group *callee = &search->groups[candidate->callee];
    MoveDecision decision = {caller,
                             candidate->callee,
                             candidate->side,
                             candidate->evidence,
                             candidate->amount,
                             candidate->netted};
    const Citation *veto = candidate->veto ? &candidate->veto->citation : NULL;
    if (candidate->netted)
        VEC_PUSH(search->keep, search->pairing->decisions, decision);
    if (veto)
        into->veto = callee->veto = veto;
    Explanation *explanation = search->explanation;
    if (explanation && (is_followed(explanation, into) || is_followed(explanation, callee)))
        VEC_PUSH(explanation->scope, explanation->moves,
                 (MoveTrial){callee->largest[candidate->side]->name,
                             group_largest(into, CANDIDATE)->name, is_followed(explanation, callee),
                             decision, change, candidate->has_twin, veto});
}

void books_record(const MoveSearch *search, uint32_t caller, MoveCandidates candidates)
{
    int64_t change = search->books[caller].change;
    Apportioner shown[SIDES] = {{0}, {0}};
    for (size_t i = 0; i < candidates.count; i++)
        shown[candidates.items[i].side].total += candidates.items[i].netted;
    /* The other side shows the work in the caller itself, or in what is netted there. */
    for (Side side = BASE; side < SIDES; side++) {
        int64_t other =
            count_add_capped(shown[side_other(side)].total, more_on_other_side(side, change));
        shown[side].amount = count_min(shown[side].total, count_max(0, other));
    }
    for (size_t i = 0; i < candidates.count; i++) {
        const MoveCandidate *candidate = &candidates.items[i];
        if (!search->is_recount)
            keep_decision(search, caller, candidate, change);
        add_moves(search, caller, candidate, apportion(&shown[candidate->side], candidate->netted));
    }
}

void books_record_one(const MoveSearch *search, uint32_t caller, MoveCandidate candidate)
{
    if (candidate.netted <= 0)
        return;
    candidate.veto = books_veto(search, caller, &candidate);
    if (candidate.veto)
        candidate.netted = 0;
    books_record(search, caller, (MoveCandidates){&candidate, .count = 1});
}
