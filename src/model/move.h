/* Work that ran in one function in the base, and in another in the candidate. */
#ifndef SYMSIFT_MODEL_MOVE_H
#define SYMSIFT_MODEL_MOVE_H

#include "model/function.h"

/* What shows that the work was done on the other side too. A move has a set of these. */
enum {
    MOVED_COST = 1 << 0,  /* The other function's own cost went the other way. */
    MOVED_CALLS = 1 << 1, /* The same callees are called from the other function. */
    MOVED_LINES = 1 << 2, /* The same source lines run in it. */
    MOVED_FILES = 1 << 3, /* It has as much cost in the same source files. */
    MOVED_ALONG = 1 << 4, /* It is small beside other work that was shown to move with it. */
};

/* Part of one function's cost, netted in another group: its caller. A function's moves are
 * adjacent ranges of its cost, each from `start`, so that every row can be split among them with no
 * rounding lost. */
typedef struct {
    const Function *function;
    int64_t start;
    int64_t amount;
    int64_t shown; /* The part of the amount that the other side shows; the rest is real. */
    uint32_t caller;
    unsigned evidence;
} Move;

typedef VEC(Move) Moves;

/* What was decided about part of a group. It holds for every event; a Move has one event's
 * amounts. */
typedef struct {
    uint32_t caller, callee; /* Groups. */
    Side side;
    unsigned evidence;
    int64_t offered, netted; /* In the event that it was decided on. */
} MoveDecision;

typedef VEC(MoveDecision) MoveDecisions;

/* How a possible move was judged, for `rules explain`. */
typedef struct {
    const char *callee, *caller; /* Their names. */
    bool callee_leads;           /* The callee is the one that was asked about. */
    MoveDecision decision;
    int64_t caller_change;
    bool has_twin; /* A function of the other side looks like the callee under another name. */
    const Citation *veto;
} MoveTrial;

/* How much work moved: this is what a report shows, and never the cost of the whole function. */
static inline int64_t moves_shown(const Moves *moves)
{
    int64_t shown = 0;
    for (size_t i = 0; i < moves->count; i++)
        shown = count_add_capped(shown, moves->items[i].shown);
    return shown;
}

/* The cost that the moves hold on one side. */
static inline int64_t moves_cost(const Moves *moves, Side side)
{
    int64_t cost = 0;
    for (size_t i = 0; i < moves->count; i++)
        cost += moves->items[i].function->side == side ? moves->items[i].amount : 0;
    return cost;
}

#endif
