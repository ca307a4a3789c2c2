/* The state of one home while its portions are judged. move_settle.c has the steps. */
#ifndef SYMSIFT_MOVES_BIDS_H
#define SYMSIFT_MOVES_BIDS_H

#include "moves/calls.h"
#include "moves/lines.h"

/* A portion, with what is known of it so far. */
typedef struct Bid {
    Portion *portion;
    struct Bid *top; /* That of the portion's top: maybe itself, and NULL if that is no portion. */
    int64_t least;   /* What its work would cost without the calls that led to it. */
    TraceVerdict calls, lines;
} Bid;

typedef struct {
    const MoveBooks *books;
    CallBalance *calls;
    LineBalance *lines;
    Bid *bids, *end;       /* Largest first. */
    int64_t own;           /* The home's change, less what its own calls explain. */
    int64_t netted[SIDES]; /* The sum of the bids that were taken... */
    int64_t least[SIDES];  /* ...and of their least. */
} Bidding;

Bidding bidding_open(Scope *scope, const MoveBooks *books, CallBalance *calls, uint32_t home,
                     Portions *portions);
/* Nets the whole portion. */
void bid_take(Bidding *bidding, Bid *bid, unsigned evidence);
/* Nets less of a portion that was taken. */
void bid_cut(Bidding *bidding, const Bid *bid, int64_t netted);

/* The cost that the other side has, and that these sums of bids on this side do not account for. */
static inline int64_t bidding_gap(const Bidding *bidding, const int64_t *sums, Side side)
{
    return count_add_capped(sums[side_other(side)] - sums[side], -side_signed(side, bidding->own));
}

static inline bool bid_is_taken(const Bid *bid)
{
    return bid && bid->portion->evidence;
}

static inline bool bid_is_open(const Bid *bid)
{
    return bid && !bid->portion->evidence && !bid->portion->veto;
}

static inline bool bid_is_lone(const Bid *bid)
{
    return bid->portion->kind == PORTION_LONE;
}

#endif
