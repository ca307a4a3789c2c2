/* An account for each group: its change, and how much of that has been excused so far. */
#ifndef SYMSIFT_NOISE_LEDGER_H
#define SYMSIFT_NOISE_LEDGER_H

#include "model/explanation.h"
#include "model/result.h"
#include "rules/finder.h"

typedef struct {
    const Group *group;
    /* NULL until it is found changed, or is excused or cited. Its strings are borrowed. */
    Entry *entry;
    const Rule *kept_by; /* The `real` rule that keeps it from being noise, or NULL. */
    Strings misses;      /* Why each noise rule that matched did not excuse it. */
    size_t visit;        /* For ledger_visit(). */
    bool is_changed;     /* One of its rows did, even if they cancel. */
    bool is_taken; /* A presumed rule claimed it, so no other may, even if that was refused. */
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
    Account *accounts;  /* By group. */
    Accounts active;    /* Those that have an entry. */
    Finder *changed;    /* Over the functions that may have changed. */
    Finder *everything; /* Use ledger_finder(). */
    size_t visits;
} Ledger;

void ledger_open(Ledger *ledger);
Account *ledger_account(const Ledger *ledger, const Function *function);
/* Makes the entry, with its rows, if the account has none yet. */
Entry *ledger_entry(Ledger *ledger, Account *account);
/* A finder over all functions, changed or not. */
Finder *ledger_finder(Ledger *ledger);
/* The accounts of the hits, each once. */
Accounts ledger_accounts(Ledger *ledger, Hits hits);
/* The accounts, changed or not, that the patterns name. */
Accounts ledger_find(Ledger *ledger, const Patterns *patterns);
/* The accounts, changed or not, that a rule chooses. */
Accounts ledger_select(Ledger *ledger, const Rule *rule);

/* Whether the account is among those that the last of the three calls above returned, or was
 * visited since. */
static inline bool ledger_was_visited(const Ledger *ledger, const Account *account)
{
    return account->visit == ledger->visits;
}

/* After `ledger->visits++`, this is true once for each account. */
static inline bool ledger_visit(const Ledger *ledger, Account *account)
{
    bool is_first = !ledger_was_visited(ledger, account);
    account->visit = ledger->visits;
    return is_first;
}

/* That of its group. */
static inline uint32_t account_index(const Ledger *ledger, const Account *account)
{
    return (uint32_t)(account - ledger->accounts);
}

static inline const char *account_name(const Account *account)
{
    return group_largest(account->group, CANDIDATE)->name;
}

static inline int64_t account_delta(const Account *account)
{
    return account->entry ? account->entry->delta : 0;
}

static inline int64_t account_noise(const Account *account)
{
    return account->entry ? account->entry->noise : 0;
}

/* The part of its change that has not been excused so far. */
static inline int64_t account_real(const Account *account)
{
    return account_delta(account) - account_noise(account);
}

#endif
