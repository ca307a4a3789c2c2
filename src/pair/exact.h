/* Runs a step that needs no guess, such as equal names. Two nodes are linked only if each is the
 * other's one best candidate, so ties stay unpaired and the order of the rows cannot matter. */
#ifndef SYMSIFT_PAIR_EXACT_H
#define SYMSIFT_PAIR_EXACT_H

#include "pair/score/candidates.h"

typedef struct {
    void *context;
    void (*give_keys)(void *context, const Node *node, Keys *keys);
    /* 0 refuses the pair, and the higher the better. Given a link, it also fills in the grounds. */
    int (*rank)(void *context, const Node *base, const Node *candidate, Link *link);
} ExactStep;

void link_exactly(Pool *pool, const ExactStep *step);

#endif
