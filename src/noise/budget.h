/* Limits that several rules share. Their claims wait until all of those rules have been tried, and
 * are then granted or refused together, so that the order of the rules favours none. */
#ifndef SYMSIFT_NOISE_BUDGET_H
#define SYMSIFT_NOISE_BUDGET_H

#include "noise/trial.h"

typedef VEC(Trial) Trials;

/* The most that presumed rules may excuse together, with rises and falls both counted by size. */
typedef struct {
    int64_t most;
    const char *words;
} Budget;

/* Fails if --presume is a percentage and no total is known. */
Budget budget_of(const Ledger *ledger);
/* Why one rule's claims cannot fit, or NULL. If so, no other presumed rule may take those rows. */
const char *budget_refuses(const Budget *budget, const Trial *trial);
/* The trials must not hold their claims yet. */
void budget_settle(const Budget *budget, Trials *held);

/* For the rules with a `total-limit`: the net of all their claims must be within the least one.
 * The trials already hold their claims. */
void total_limit_settle(Trials *held);

#endif
