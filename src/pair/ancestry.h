/* For each function that ran on one side only: the surviving functions from which it was reached,
 * through others like it, and the part of its cost that each accounts for. */
#ifndef SYMSIFT_PAIR_ANCESTRY_H
#define SYMSIFT_PAIR_ANCESTRY_H

#include "pair/board.h"

/* Parts are in units of which a whole function has this many. */
#define ANCESTRY_WHOLE ((int64_t)1 << 40)

typedef struct {
    Node *survivor;
    int64_t part;
} Ancestor;

typedef VEC(Ancestor) Ancestors;

/* By node number. Code is never inlined across objects, so no such call is followed. */
Ancestors *ancestry_trace(Scope *scope, const Board *board);

#endif
