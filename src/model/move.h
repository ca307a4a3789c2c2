/* Work that ran in one function in the base, and in another in the candidate. */
#ifndef SYMSIFT_MODEL_MOVE_H
#define SYMSIFT_MODEL_MOVE_H

#include "model/function.h"

/* What shows that the work was done on the other side too. A share has a set of these. */
enum {
    MOVED_COST = 1 << 0,  /* The other function's own cost went the other way. */
    MOVED_CALLS = 1 << 1, /* The same callees are called from the other function. */
    MOVED_LINES = 1 << 2, /* The same source lines run in it. */
    MOVED_FILES = 1 << 3, /* It has as much cost in the same source files. */
    MOVED_ALONG = 1 << 4, /* It is small beside other work that was shown to move with it. */
};

/* Part of one function's cost, netted in another group: its home. A function's shares are adjacent
 * ranges of its cost, each from `start`, so that every row can be split among them with no rounding
 * lost. */
typedef struct {
    const Function *function;
    int64_t start;
    int64_t amount;
    int64_t moved; /* The part of the amount that the other side shows; the rest is real. */
    uint32_t home;
    unsigned evidence;
} Share;

typedef VEC(Share) Shares;

/* What was decided about part of a group. It holds for every event; a Share has one event's
 * amounts. */
typedef struct {
    uint32_t home;
    uint32_t group;
    Side side;
    unsigned evidence;
    int64_t offered, netted; /* In the event that it was decided on. */
} MoveDecision;

typedef VEC(MoveDecision) MoveDecisions;

/* How a possible move was judged, for `rules explain`. */
typedef struct {
    const char *giver, *home; /* Their names. */
    bool giver_leads;         /* The giver is the one that was asked about. */
    MoveDecision decision;
    int64_t home_change;
    bool has_twin; /* A function of the other side looks like the giver under another name. */
    const Citation *veto;
} MoveTrial;

/* How much work moved: this is what a report shows, and never the cost of the whole function. */
static inline int64_t shares_moved(const Shares *shares)
{
    int64_t moved = 0;
    for (size_t i = 0; i < shares->count; i++)
        moved = count_add_capped(moved, shares->items[i].moved);
    return moved;
}

/* The cost that the shares hold on one side. */
static inline int64_t shares_cost(const Shares *shares, Side side)
{
    int64_t cost = 0;
    for (size_t i = 0; i < shares->count; i++)
        cost += shares->items[i].function->side == side ? shares->items[i].amount : 0;
    return cost;
}

#endif
