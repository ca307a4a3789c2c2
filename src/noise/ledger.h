/* An account for each group: its change, and how much of that has been excused so far. */
#ifndef SYMSIFT_NOISE_LEDGER_H
#define SYMSIFT_NOISE_LEDGER_H

#include "model/explanation.h"
#include "model/result.h"
#include "rules/finder.h"

/* What only a changed or excused group needs. */
typedef struct {
    Entry entry;         /* Its strings are borrowed until entries_publish(). */
    const Rule *kept_by; /* The `real` rule that keeps it from being noise, or NULL. */
    bool is_taken;  /* A presumed rule claimed it, so no other may, even if that was refused. */
    Strings misses; /* Why each noise rule that matched did not excuse it. */
} Draft;

typedef struct {
    const Group *group;
    int64_t cost[SIDES];
    int64_t calls[SIDES];
    bool ran[SIDES];
    bool is_changed;
    Draft *draft;
    size_t visit; /* For ledger_visit(). */
} Account;

typedef VEC(Account *) Accounts;

/* The rises that the gate lets pass: INT64_MAX where it sets no limit. */
typedef struct {
    int64_t net, entry;
} GateLimits;

typedef struct {
    Scope *scope;
    const Builds *builds;
    const Pairing *pairing;
    const ActiveRules *rules;
    Explanation *explanation;
    Limit presume;            /* Not set for the default. */
    MaybeCount base_total;    /* As given for a diff. */
    double error_rate;        /* As in Gates. */
    const GateLimits *limits; /* NULL without a gate. */

    /* Set by ledger_open(). */
    Account *accounts;
    Accounts drafted;
    Finder *changed;
    Finder *everything; /* Use ledger_finder(). */
    size_t visits;
} Ledger;

void ledger_open(Ledger *ledger);
Account *ledger_account(const Ledger *ledger, const Function *function);
Draft *ledger_draft(Ledger *ledger, Account *account);
/* A finder over all functions, changed or not. */
Finder *ledger_finder(Ledger *ledger);
/* The accounts of the hits, each once. */
Accounts ledger_accounts(Ledger *ledger, Hits hits);
/* The accounts, changed or not, that the patterns name. */
Accounts ledger_find(Ledger *ledger, const Patterns *patterns);
/* The accounts, changed or not, that a rule chooses. */
Accounts ledger_select(Ledger *ledger, const Rule *rule);

/* After `ledger->visits++`, this is true once for each account. */
static inline bool ledger_visit(const Ledger *ledger, Account *account)
{
    bool is_first = account->visit != ledger->visits;
    account->visit = ledger->visits;
    return is_first;
}

static inline int64_t account_delta(const Account *account)
{
    return account->draft ? account->draft->entry.delta : 0;
}

/* The part of its change that is still real. */
static inline int64_t account_open(const Account *account)
{
    return account->draft ? account->draft->entry.delta - account->draft->entry.noise : 0;
}

/* Its costliest function on that side, or NULL if it has none there. */
const Function *account_member(const Account *account, Side side);
const char *account_name(const Account *account);

#endif
