#include "moves/books.h"

#include "graph/flow.h"

void books_open(MoveBooks *books)
{
    int64_t totals[SIDES] = {0, 0};
    books->holdings = NEW(books->scope, Holding, books->pairing->groups.count);
    for (size_t i = 0; i < books->pairing->groups.count; i++) {
        const Group *group = &books->pairing->groups.items[i];
        Holding *holding = &books->holdings[i];
        for (size_t j = 0; j < group->member_count; j++) {
            const Function *member = group->members[j];
            const Function *rival = holding->largest[member->side];
            if (!rival || member->cost > rival->cost ||
                (member->cost == rival->cost && member->identity < rival->identity))
                holding->largest[member->side] = member;
            holding->cost[member->side] += member->cost;
            holding->calls[member->side] =
                count_add_capped(holding->calls[member->side], member->calls);
        }
        holding->change = holding->cost[CANDIDATE] - holding->cost[BASE];
        for (Side side = BASE; side < SIDES; side++)
            totals[side] += holding->cost[side];
    }
    books->smaller_total = count_min(totals[BASE], totals[CANDIDATE]);
    const Graph *graph = books->pairing->graph;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
        Holding *callee = &books->holdings[arc->callee];
        for (Side side = BASE; side < SIDES; side++) {
            callee->entered[side] = count_add_capped(callee->entered[side], arc->count[side]);
            callee->inclusive[side] = count_add_capped(callee->inclusive[side], arc->cost[side]);
        }
    }
}

/* A group's members on one side lie end to end, and each portion takes the next stretch of them. */
static void add_shares(MoveBooks *books, uint32_t home, const Portion *portion, int64_t moved)
{
    Group *groups = books->pairing->groups.items;
    Group *giver = &groups[portion->group];
    Holding *holding = &books->holdings[portion->group];
    Dealer dealer = {moved, .total = portion->netted};
    int64_t start = holding->given[portion->side];
    int64_t left = portion->netted;
    for (size_t i = 0; left && i < giver->member_count; i++) {
        const Function *member = giver->members[i];
        if (member->side != portion->side || member->cost <= 0)
            continue;
        int64_t amount = count_min(left, member->cost - start);
        if (amount > 0) {
            Share share = {member,           start, amount, dealer_next(&dealer, amount), home,
                           portion->evidence};
            VEC_PUSH(books->keep, giver->given, share);
            VEC_PUSH(books->keep, groups[home].shares, share);
            left -= amount;
        }
        start = count_max(0, start - member->cost);
    }
    holding->given[portion->side] += portion->netted;
    holding->change -= side_signed(portion->side, portion->netted);
    books->holdings[home].change += side_signed(portion->side, portion->netted);
}

static bool is_followed(const MoveBooks *books, uint32_t group)
{
    const Holding *holding = &books->holdings[group];
    return explanation_follows(books->explanation, holding_member(holding, BASE)) ||
           explanation_follows(books->explanation, holding_member(holding, CANDIDATE));
}

static void keep_verdict(MoveBooks *books, uint32_t home, const Portion *portion, int64_t change)
{
    MoveDecision decision = {
        home, portion->group, portion->side, portion->evidence, portion->amount, portion->netted};
    if (portion->netted && books->vetoes)
        VEC_PUSH(books->keep, books->pairing->moves, decision);
    if (portion->veto) {
        Group *groups = books->pairing->groups.items;
        groups[home].veto = groups[portion->group].veto = &portion->veto->citation;
    }
    if (!books->explanation || !(is_followed(books, home) || is_followed(books, portion->group)))
        return;
    VEC_PUSH(books->explanation->scope, books->explanation->moves,
             (MoveTrial){books->holdings[portion->group].largest[portion->side]->name,
                         holding_member(&books->holdings[home], CANDIDATE)->name,
                         is_followed(books, portion->group), decision, change, portion->has_twin,
                         portion->veto ? &portion->veto->citation : NULL});
}

void books_record(MoveBooks *books, uint32_t home, const Portions *portions)
{
    int64_t change = books->holdings[home].change;
    Dealer moved[SIDES] = {{0}, {0}};
    for (size_t i = 0; i < portions->count; i++)
        moved[portions->items[i].side].total += portions->items[i].netted;
    /* What moved is what the other side shows of it: in the home, or in the portions netted there.
     */
    for (Side side = BASE; side < SIDES; side++) {
        int64_t shown = count_add_capped(moved[side_other(side)].total, -side_signed(side, change));
        moved[side].amount = count_min(moved[side].total, count_max(0, shown));
    }
    for (size_t i = 0; i < portions->count; i++) {
        const Portion *portion = &portions->items[i];
        keep_verdict(books, home, portion, change);
        add_shares(books, home, portion, dealer_next(&moved[portion->side], portion->netted));
    }
}

void books_record_one(MoveBooks *books, uint32_t home, Portion portion, int64_t netted,
                      unsigned evidence)
{
    portion.veto = books->vetoes ? books_veto(books, home, &portion) : NULL;
    portion.netted = portion.veto ? 0 : netted;
    portion.evidence = evidence;
    if (netted > 0)
        books_record(books, home, &(Portions){.items = &portion, .count = 1});
}

int64_t portion_of(const MoveBooks *books, const Portion *portion, int64_t whole)
{
    return scale_to_nearest(whole, portion->amount,
                            books->holdings[portion->group].cost[portion->side]);
}

const Rule *books_veto(const MoveBooks *books, uint32_t home, const Portion *portion)
{
    const Function *function = books->holdings[portion->group].largest[portion->side];
    const Rule *veto = NULL;
    for (Side side = BASE; !veto && side < SIDES; side++)
        veto = vetoes_find(books->vetoes, function, holding_member(&books->holdings[home], side));
    return veto;
}

int64_t holding_unexplained(const Holding *holding)
{
    Side high = holding->change > 0 ? CANDIDATE : BASE;
    Side low = side_other(high);
    int64_t more_calls = count_max(0, holding->calls[high] - holding->calls[low]);
    int64_t by_calls =
        count_max(0, count_scale(holding->cost[low], more_calls, holding->calls[low]));
    return side_signed(high, count_max(0, count_abs(holding->change) - by_calls));
}
