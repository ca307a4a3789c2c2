/* The call graph of both builds as one, between accounts. */
#ifndef SYMSIFT_CLASSIFY_CALLS_H
#define SYMSIFT_CLASSIFY_CALLS_H

#include "classify/ledger.h"

typedef struct {
    Account *other;
    int64_t count[SIDES];
    int64_t cost[SIDES];
} Tie;

typedef VEC(Tie) Ties;

/* An account's callers or callees, each once, in the order of the accounts. */
Ties calls_of(Scope *scope, const Ledger *ledger, const Account *account, bool callers);
/* Sorts ties by account, and adds up those to the same one. */
void ties_merge(Ties *ties);

static inline bool tie_is_changed(const Tie *tie)
{
    return tie->count[BASE] != tie->count[CANDIDATE] || tie->cost[BASE] != tie->cost[CANDIDATE];
}

#endif
