/* How the callers, or the callees, of two functions compare, through the links made so far. */
#ifndef SYMSIFT_PAIR_NEIGHBOURS_H
#define SYMSIFT_PAIR_NEIGHBOURS_H

#include "pair/board.h"

typedef struct {
    size_t shared;  /* Neighbours of both... */
    size_t exact;   /* ...and those among them with the same number of calls. */
    size_t foreign; /* In both builds, but a neighbour of only one of the two. */
    size_t unknown; /* In one build only, and so far unpaired. */
} Overlap;

Overlap neighbours_compare(const Board *board, const Node *base, const Node *candidate,
                           bool of_callers);

/* The group at the other end of a function's edge. */
static inline Node *neighbour_of(const Board *board, const Function *function, const Edge *edge)
{
    return board->node_of[function->side][edge->other]->leader;
}

/* Whether a group has members in both builds. */
static inline bool group_survives(const Node *leader)
{
    return !node_is_single(leader) || leader->is_linked;
}

#endif
