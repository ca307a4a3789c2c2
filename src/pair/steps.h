/* The steps of pairing. pair.c gives their order. */
#ifndef SYMSIFT_PAIR_STEPS_H
#define SYMSIFT_PAIR_STEPS_H

#include "pair/candidates.h"

/* exact.c: runs a step that needs no guess, such as equal names. Two nodes are linked only if each
 * is the other's one best candidate, so ties stay unpaired and the order of the rows cannot matter.
 */
typedef struct {
    void *context;
    void (*give_keys)(void *context, const Node *node, Keys *keys);
    /* 0 refuses the pair, and the higher the better. Given a link, it also fills in the grounds. */
    int (*rank)(void *context, const Node *base, const Node *candidate, Link *link);
} ExactStep;

void link_exactly(Pool *pool, const ExactStep *step);

/* shifts.c */
typedef struct {
    const Function *of[SIDES];
} Shift;

typedef VEC(Shift) Shifts;

Shifts shifts_find(const Pool *pool);
void link_shifted(Pool *pool, const Shifts *shifts);

/* identity.c: a function that shifted is parted from the one that now has its name. */
void pool_fill(Pool *pool, const Shifts *shifts);

/* lambdas.c */
void link_renumbered(Pool *pool);
void link_lambdas(Pool *pool);

/* names.c */
void link_by_name(Pool *pool);

/* declared.c */
void link_by_group_rules(Pool *pool);
void link_by_rename_rules(Pool *pool);
void link_by_precedents(Pool *pool);

/* instances.c */
void link_instances(Pool *pool);

/* score/infer.c */
void link_by_evidence(Pool *pool);

#endif
