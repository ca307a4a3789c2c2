/* Weighs all that speaks for and against two functions being one: names, costs, calls, neighbours
 * and per-line costs. Stages 3 to 5 differ in how they find candidates, and all judge them here. */
#ifndef SYMSIFT_PAIR_EVIDENCE_H
#define SYMSIFT_PAIR_EVIDENCE_H

#include "pair/board.h"

/* What an earlier finding adds, in place of the names' own resemblance. */
typedef struct {
    int points;
    const char *reason;
} Backing;

enum { POINTS_TO_PAIR = 6 };

/* A judge's score: 0 if the evidence falls short. Explains itself in the link, if there is one. */
int evidence_score(Board *board, Node *base, Node *candidate, const Backing *backing, Link *link);

#endif
