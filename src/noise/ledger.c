#include "noise/ledger.h"

#include "noise/rows.h"

Account *ledger_account(const Ledger *ledger, const Function *function)
{
    return &ledger->accounts[pairing_group_of(ledger->pairing, ledger->builds, function)];
}

Draft *ledger_draft(Ledger *ledger, Account *account)
{
    if (!account->draft) {
        account->draft = NEW(ledger->scope, Draft, 1);
        account->is_changed =
            rows_fill(ledger->scope, ledger->builds, account->group, &account->draft->entry);
        VEC_PUSH(ledger->scope, ledger->drafted, account);
    }
    return account->draft;
}

void ledger_open(Ledger *ledger)
{
    Functions changed = {0};
    ledger->accounts = NEW(ledger->scope, Account, ledger->pairing->groups.count);
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        Account *account = &ledger->accounts[i];
        const Group *group = account->group = &ledger->pairing->groups.items[i];
        for (size_t j = 0; j < group->member_count; j++) {
            const Function *member = group->members[j];
            account->cost[member->side] += member->cost;
            account->calls[member->side] += member->calls;
            account->ran[member->side] = true;
        }
        if (rows_are_same(group))
            continue;
        ledger_draft(ledger, account);
        for (size_t j = 0; j < group->member_count; j++)
            VEC_PUSH(ledger->scope, changed, group->members[j]);
    }
    ledger->changed = finder_new(ledger->scope, ledger->rules->set, changed);
}

Finder *ledger_finder(Ledger *ledger)
{
    if (!ledger->everything)
        ledger->everything = finder_of_builds(ledger->scope, ledger->rules->set, ledger->builds);
    return ledger->everything;
}

Accounts ledger_accounts(Ledger *ledger, Hits hits)
{
    Accounts accounts = {0};
    ledger->visits++;
    for (size_t i = 0; i < hits.count; i++) {
        Account *account = ledger_account(ledger, hits.items[i].function);
        if (ledger_visit(ledger, account))
            VEC_PUSH(ledger->scope, accounts, account);
    }
    return accounts;
}

Accounts ledger_find(Ledger *ledger, const Patterns *patterns)
{
    return patterns->count ? ledger_accounts(ledger, finder_find(ledger_finder(ledger), patterns))
                           : (Accounts){0};
}

Accounts ledger_select(Ledger *ledger, const Rule *rule)
{
    return ledger_accounts(ledger, finder_select(ledger_finder(ledger), rule));
}

const Function *account_member(const Account *account, Side side)
{
    const Function *largest = NULL;
    for (size_t i = 0; i < account->group->member_count; i++) {
        const Function *member = account->group->members[i];
        if (member->side == side &&
            (!largest || member->cost > largest->cost ||
             (member->cost == largest->cost && member->identity < largest->identity)))
            largest = member;
    }
    return largest;
}

const char *account_name(const Account *account)
{
    return account_member(account, account->ran[CANDIDATE] ? CANDIDATE : BASE)->name;
}
