#include "moves/bids.h"

#include "base/table.h"

enum {
    /* The instructions that a call can add: arguments, saved registers, and what a compiler cannot
     * simplify across it. */
    CALL_COST = 25,
    TWINS_WITHIN = 10, /* Percent of cost. */
};

static int64_t least_of(const MoveBooks *books, const Portion *portion)
{
    if (portion->kind == PORTION_CHANGE)
        return portion->amount;
    int64_t calls =
        portion_of(books, portion, books->holdings[portion->group].calls[portion->side]);
    return count_max(0, portion->amount - count_scale(calls, CALL_COST, 1));
}

static int64_t whole_cost(const Bidding *bidding, const Portion *portion)
{
    return bidding->books->holdings[portion->group].cost[portion->side];
}

/* A function that went and one that came, with the same calls and much the same cost, are a rename
 * that pairing was not sure of, or a replacement. To net them would pass that off as a move. */
static void find_twins(Scope *scope, const Bidding *bidding)
{
    Table latest[SIDES] = {{.scope = scope}, {.scope = scope}};
    for (const Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        Portion *portion = bid->portion;
        if (!bid_is_lone(bid))
            continue;
        const int64_t *calls = &bidding->books->holdings[portion->group].calls[portion->side];
        table_put(&latest[portion->side], calls, sizeof *calls)->value = portion;
        const Slot *slot = table_get(&latest[side_other(portion->side)], calls, sizeof *calls);
        Portion *twin = slot ? slot->value : NULL;
        if (twin &&
            count_within(whole_cost(bidding, portion), whole_cost(bidding, twin), TWINS_WITHIN))
            portion->has_twin = twin->has_twin = true;
    }
}

static void find_tops(Scope *scope, const Bidding *bidding)
{
    Table by_group = {.scope = scope};
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++)
        table_put(&by_group, &bid->portion->group, sizeof bid->portion->group)->value = bid;
    for (Bid *bid = bidding->bids; bid < bidding->end; bid++) {
        const Slot *slot = table_get(&by_group, &bid->portion->top, sizeof bid->portion->top);
        bid->top = slot ? slot->value : NULL;
    }
}

Bidding bidding_open(Scope *scope, const MoveBooks *books, CallBalance *calls, uint32_t home,
                     Portions *portions)
{
    Bid *bids = NEW(scope, Bid, portions->count);
    for (size_t i = 0; i < portions->count; i++) {
        Portion *portion = &portions->items[i];
        portion->veto = books_veto(books, home, portion);
        bids[i] = (Bid){portion, .least = least_of(books, portion)};
    }
    Bidding bidding = {books,
                       calls,
                       line_balance_new(scope, books, home, portions),
                       bids,
                       bids + portions->count,
                       .own = holding_unexplained(&books->holdings[home])};
    find_tops(scope, &bidding);
    find_twins(scope, &bidding);
    return bidding;
}

void bid_take(Bidding *bidding, Bid *bid, unsigned evidence)
{
    Portion *portion = bid->portion;
    portion->evidence = evidence;
    portion->netted = portion->amount;
    bidding->netted[portion->side] += portion->amount;
    bidding->least[portion->side] += bid->least;
    call_balance_add(bidding->calls, portion);
    line_balance_add(bidding->lines, portion);
}

void bid_cut(Bidding *bidding, const Bid *bid, int64_t netted)
{
    Portion *portion = bid->portion;
    bidding->netted[portion->side] -= portion->netted - netted;
    bidding->least[portion->side] -= bid->least - count_min(bid->least, netted);
    portion->netted = netted;
}
