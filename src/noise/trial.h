/* One noise rule's attempt on one comparison: what it claims, and what becomes of each claim. */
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

typedef struct {
    Ledger *ledger;
    const Rule *rule;
    Claims claims;
    int64_t gross; /* The sizes of the claims, added up. */
    Text evidence; /* What held, in words. */
    Text limit;
    int64_t witness_change;
    int64_t witness_cost;
    bool is_silent; /* It only looks, and notes no near misses. */
    const char *last_cause, *last_miss;
} Trial;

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

#endif
