/* The steps by which noise.c tries a rule: find what it claims, test its conditions, hold it to the
 * limits that it shares with others, and grant or refuse the claims. */
#ifndef SYMSIFT_NOISE_TRIAL_H
#define SYMSIFT_NOISE_TRIAL_H

#include "noise/ledger.h"

/* Part of an account's change that a rule would excuse. */
typedef struct {
    Account *account;
    int64_t amount;
    const Pattern *pattern; /* The line that chose it, if one did. */
    bool is_inlined;        /* An `inlined` line chose it. */
} Claim;

typedef VEC(Claim) Claims;

/* One noise rule's attempt on one comparison. */
typedef struct {
    Ledger *ledger;
    const Rule *rule;
    Claims claims;
    int64_t gross; /* The sizes of the claims, added up. */
    Text evidence; /* What held, in words. */
    Text limit;
    int64_t witness_change;
    int64_t witness_cost;
    bool is_silent;                     /* It only looks, and notes no near misses. */
    const char *last_cause, *last_miss; /* So that many misses share one text. */
} Trial;

typedef VEC(Trial) Trials;

/* trial.c: what becomes of each claim. */

Trial trial_new(Ledger *ledger, const Rule *rule);
/* Adds to the evidence. */
void trial_note(Trial *trial, const char *evidence);
/* Notes in the account that the rule "matched, but" did not excuse it. */
void trial_miss(Trial *trial, Account *account, const char *why_not);
void trial_miss_all(Trial *trial, const char *why_not);
/* Drops the claims of a rule that did not come close. Only `rules explain` says why. */
void trial_dismiss(Trial *trial, const char *why_not);

/* Reserves the claims, so that later rules cannot excuse them, until they are granted or released.
 */
void trial_hold(const Trial *trial);
void trial_release(const Trial *trial);
/* Excuses the reserved claims. */
void trial_grant(Trial *trial);

/* Notes that the rule keeps the account real. */
void account_keep(Ledger *ledger, Account *account, const Rule *rule);

/* claims.c: what a rule would excuse if its evidence held. That is only cost which arose in what it
 * matches. */

/* The changes not yet excused in the functions that the rule chooses, or else in its witnesses. */
Claims claims_by_name(Ledger *ledger, const Rule *rule);
/* Replaces the trial's claims with the changes that arose under the roots, which are the functions
 * that the rule's `under` lines name. A claim that arose elsewhere is noted as a near miss. */
void claims_by_caller(Trial *trial, const Accounts *roots);

/* under.c */

/* For each function that the roots reach, the part of its change that arose under them. */
Claims claims_under(Ledger *ledger, const Accounts *roots);

/* conditions.c: the tests that a rule sets. Each returns why it failed, as the end of a sentence
 * that begins "the rule matched, but", or NULL if it held. */

/* Names the functions that the rule's `under` lines matched, for use in a reason. */
const char *roots_text(const Trial *trial, const Accounts *roots);

const char *condition_roots(Trial *trial, const Accounts *roots);
/* The evidence that does not need `under`. The first also finds the witnesses' change. */
const char *condition_witness(Trial *trial);
const char *condition_steady(Trial *trial);
/* These two are tested with or without `under`. */
const char *condition_cause(Trial *trial);
const char *condition_unchanged(Trial *trial);

/* These two are tested for each claim. */
const char *condition_follows(const Trial *trial, const Claim *claim);
const char *condition_each(const Trial *trial, const Claim *claim);

const char *condition_limits(Trial *trial);

/* budget.c: limits that several rules share. Their claims wait until all of those rules have been
 * tried, and are then granted or refused together, so that the order of the rules favours none. */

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
