/* `distinct` rules, which can veto any link. */
#ifndef SYMSIFT_PAIR_DISTINCT_H
#define SYMSIFT_PAIR_DISTINCT_H

#include "pair/board.h"

/* The rule that keeps the two apart, or NULL. */
const Rule *distinct_veto(const Board *board, const Node *a, const Node *b);

#endif
