#include "pair/move_settle.h"

#include "base/table.h"
#include "graph/flow.h"
#include "pair/move_lines.h"

enum { CALL_COST = 20 };
enum { MOST_ROUNDS = 8 };

typedef struct Bid {
    Portion portion;
    struct Bid *top; /* That of the portion's top; maybe NULL, or itself. */
    const Rule *veto;
    int64_t least; /* What its work would cost if it took no calls. */
    TraceVerdict calls, lines;
    unsigned evidence;
    int64_t netted;
} Bid;

typedef struct {
    MoveBooks *books;
    uint32_t home;
    CallBalance *calls;
    LineBalance *lines;
    Bid *bids;
    size_t count;
    int64_t change; /* The home's own, with the least of each netted bid. */
    int64_t netted[SIDES];
} Settlement;

static void open_bids(Scope *scope, Settlement *s, const Portions *portions)
{
    Table by_group = {.scope = scope};
    for (size_t i = 0; i < s->count; i++) {
        const Portion *portion = &portions->items[i];
        int64_t calls =
            portion_of(s->books, portion, s->books->holdings[portion->group].calls[portion->side]);
        s->bids[i] =
            (Bid){*portion, .veto = books_veto(s->books, s->home, portion),
                  .least = count_max(0, portion->amount - count_scale(calls, CALL_COST, 1))};
        table_put(&by_group, &portion->group, sizeof portion->group)->value = &s->bids[i];
    }
    for (size_t i = 0; i < s->count; i++) {
        const Slot *slot = table_get(&by_group, &s->bids[i].portion.top, sizeof(uint32_t));
        s->bids[i].top = slot ? slot->value : NULL;
    }
}

/* A home that is called more costs more, and that is no sign of a move. */
static int64_t unexplained_change(const Holding *home)
{
    Side high = home->change > 0 ? CANDIDATE : BASE;
    Side low = side_other(high);
    int64_t by_calls = count_scale(
        home->cost[low], count_max(0, home->calls[high] - home->calls[low]), home->calls[low]);
    return side_signed(high, count_max(0, count_abs(home->change) - count_max(0, by_calls)));
}

/* The cost that the other side has, and that nothing netted on this side accounts for yet. */
static int64_t room(const Settlement *s, Side side)
{
    return -side_signed(side, s->change);
}

static bool is_open(const Bid *bid)
{
    return bid && !bid->evidence && !bid->veto;
}

static void take_one(Settlement *s, Bid *bid, unsigned evidence)
{
    bid->evidence = evidence;
    bid->netted = bid->portion.amount;
    s->netted[bid->portion.side] += bid->netted;
    s->change += side_signed(bid->portion.side, bid->least);
    call_balance_add(s->calls, &bid->portion);
    line_balance_add(s->lines, &bid->portion);
}

/* Work cannot reach the home without that of the function through which it was called. */
static void take(Settlement *s, Bid *bid, unsigned evidence)
{
    take_one(s, bid, evidence);
    if (is_open(bid->top))
        take_one(s, bid->top, evidence);
}

static bool take_by_traces(Settlement *s)
{
    bool any = false;
    for (Bid *bid = s->bids; bid < s->bids + s->count; bid++) {
        if (!is_open(bid))
            continue;
        bid->calls = call_balance_judge(s->calls, &bid->portion);
        bid->lines = line_balance_judge(s->lines, &bid->portion);
        unsigned evidence = (bid->calls == TRACE_FOUND ? MOVED_CALLS : 0) |
                            (bid->lines == TRACE_FOUND ? MOVED_LINES : 0);
        if (evidence)
            take(s, bid, evidence);
        any |= evidence != 0;
    }
    return any;
}

static int64_t needs(const Bid *bid)
{
    return count_max(bid->least, bid->portion.amount / 2) / 2;
}

static bool is_plausible(const Bid *bid, TraceVerdict worst_calls)
{
    return bid->portion.may_go_by_cost && bid->lines != TRACE_ABSENT &&
           (bid->calls != TRACE_ABSENT || worst_calls == TRACE_ABSENT);
}

static bool fits(const Settlement *s, const Bid *bid, Side side, TraceVerdict worst_calls)
{
    if (!is_open(bid) || bid->portion.side != side || !is_plausible(bid, worst_calls))
        return false;
    if (bid->top == bid || (bid->top && bid->top->evidence))
        return needs(bid) < room(s, side);
    return is_open(bid->top) && is_plausible(bid->top, worst_calls) &&
           needs(bid) + needs(bid->top) < room(s, side);
}

static bool take_by_cost(Settlement *s, TraceVerdict worst_calls)
{
    Side side = s->change > 0 ? BASE : CANDIDATE;
    int64_t sum = s->netted[side];
    for (Bid *bid = s->bids; bid < s->bids + s->count; bid++)
        sum += fits(s, bid, side, worst_calls) ? bid->portion.amount : 0;
    if (sum < room(s, side) / 4)
        return false;
    bool any = false;
    for (Bid *bid = s->bids; bid < s->bids + s->count; bid++) {
        if (fits(s, bid, side, worst_calls)) {
            take(s, bid, MOVED_COST);
            any = true;
        }
    }
    return any;
}

static void take_small(Settlement *s)
{
    for (Bid *bid = s->bids; bid < s->bids + s->count; bid++) {
        const Holding *holding = &s->books->holdings[bid->portion.group];
        if (is_open(bid) && !holding_survives(holding) && !bid->least &&
            is_plausible(bid, TRACE_SILENT) && bid->portion.amount <= s->netted[bid->portion.side])
            take_one(s, bid, MOVED_COST);
    }
}

/* Traces show that work moved, not that all of it did. */
static void trim(Settlement *s)
{
    Side side = s->change < 0 ? BASE : CANDIDATE;
    for (Bid *bid = s->bids; bid < s->bids + s->count; bid++) {
        int64_t excess = -room(s, side);
        if (!bid->evidence || bid->portion.side != side || bid->lines == TRACE_FOUND)
            continue;
        if (count_min(excess, bid->least) <= bid->portion.amount / 2 || bid->least < excess / 2)
            continue;
        int64_t cut = count_min(excess, bid->least);
        s->netted[side] -= bid->netted - (bid->least - cut);
        bid->netted = bid->least - cut;
        s->change -= side_signed(side, cut);
    }
}

void moves_settle(Scope *scope, MoveBooks *books, CallBalance *calls, uint32_t home,
                  Portions *portions)
{
    int64_t own = books->holdings[home].change;
    Settlement s = {books,
                    home,
                    calls,
                    line_balance_new(scope, books, home),
                    NEW(scope, Bid, portions->count),
                    portions->count,
                    .change = unexplained_change(&books->holdings[home])};
    open_bids(scope, &s, portions);
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (!take_by_traces(&s) && !take_by_cost(&s, TRACE_SILENT) &&
            !take_by_cost(&s, TRACE_ABSENT))
            break;
    trim(&s);
    take_small(&s);
    int64_t *netted = s.netted;
    Dealer moved[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        moved[side] = (Dealer){count_min(netted[side], count_max(0, netted[side_other(side)] -
                                                                        side_signed(side, own))),
                               .total = netted[side]};
    portions->count = 0;
    for (Bid *bid = s.bids; bid < s.bids + s.count; bid++) {
        Portion portion = bid->portion;
        portion.amount = bid->netted;
        if (bid->netted)
            books_move(books, home, &portion, dealer_next(&moved[portion.side], bid->netted),
                       bid->evidence);
        portion.amount = bid->portion.amount - bid->netted;
        if (portion.amount)
            portions->items[portions->count++] = portion;
    }
}
