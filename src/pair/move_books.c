#include "pair/move_books.h"

#include "graph/flow.h"
#include "model/entry.h"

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
void books_move(MoveBooks *books, uint32_t home, const Portion *portion, int64_t moved,
                unsigned evidence)
{
    Group *groups = books->pairing->groups.items;
    Group *giver = &groups[portion->group];
    Holding *holding = &books->holdings[portion->group];
    Dealer dealer = {moved, .total = portion->amount};
    int64_t start = holding->given[portion->side];
    int64_t left = portion->amount;
    for (size_t i = 0; left && i < giver->member_count; i++) {
        const Function *member = giver->members[i];
        if (member->side != portion->side || member->cost <= 0)
            continue;
        int64_t amount = count_min(left, member->cost - start);
        if (amount > 0) {
            Share share = {member, start, amount, dealer_next(&dealer, amount), home, evidence};
            VEC_PUSH(books->keep, giver->given, share);
            VEC_PUSH(books->keep, groups[home].shares, share);
            left -= amount;
        }
        start = count_max(0, start - member->cost);
    }
    holding->given[portion->side] += portion->amount;
    holding->change -= side_signed(portion->side, portion->amount);
    books->holdings[home].change += side_signed(portion->side, portion->amount);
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

static bool is_followed(const MoveBooks *books, uint32_t group)
{
    const Holding *holding = &books->holdings[group];
    return explanation_follows(books->explanation, holding_member(holding, BASE)) ||
           explanation_follows(books->explanation, holding_member(holding, CANDIDATE));
}

bool books_are_watched(const MoveBooks *books, uint32_t home, const Portion *portion)
{
    return books->explanation && (is_followed(books, home) || is_followed(books, portion->group));
}

void books_tell(const MoveBooks *books, uint32_t home, const Portion *portion, const char *outcome,
                const char *evidence)
{
    const char *callee = books->holdings[portion->group].largest[portion->side]->name;
    const char *caller = holding_member(&books->holdings[home], CANDIDATE)->name;
    bool callee_leads = is_followed(books, portion->group);
    explanation_add_candidate(
        books->explanation,
        (ExplanationCandidate){callee_leads ? callee : caller, callee_leads ? caller : callee,
                               match_word(MATCH_INLINING), outcome, evidence});
}
