/* The steps of pairing. pair.c gives their order. */
#ifndef SYMSIFT_PAIR_STEPS_H
#define SYMSIFT_PAIR_STEPS_H

#include "pair/pool.h"

/* identity.c */
void pool_fill(Pool *pool);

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

/* infer.c */
void link_by_evidence(Pool *pool);

#endif
