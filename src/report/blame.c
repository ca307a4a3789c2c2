#include "report/blame.h"

#include "classify/calls.h"
#include "names/name.h"

typedef struct {
    const Rule *library;
    Account *owner; /* For an inlined function, the survivor with its largest share... */
    int64_t share;  /* ...and that share. */
    bool is_shim;
    bool was_looked_up;
} Role;

struct Blame {
    Ledger *ledger;
    Role *roles; /* By account. */
};

static Role *role_of(const Blame *blame, const Account *account)
{
    return &blame->roles[account - blame->ledger->accounts];
}

static void find_owners(const Blame *blame)
{
    const Ledger *ledger = blame->ledger;
    for (size_t i = 0; i < ledger->drafted.count; i++) {
        const Shares *shares = &ledger->drafted.items[i]->group->shares;
        for (size_t j = 0; j < shares->count; j++) {
            Role *callee = role_of(blame, ledger_account(ledger, shares->items[j].function));
            if (shares->items[j].amount > callee->share) {
                callee->share = shares->items[j].amount;
                callee->owner = ledger->drafted.items[i];
            }
        }
    }
}

/* Notes which of the finder's functions belong to a library, or are its shims. */
static void find_roles(const Blame *blame, Finder *finder)
{
    const Ledger *ledger = blame->ledger;
    const Rules *rules = &ledger->rules->of[RULE_LIBRARY];
    for (size_t i = 0; i < rules->count; i++) {
        Hits members = finder_select(finder, rules->items[i]);
        Hits shims = finder_find(finder, &rules->items[i]->shims);
        for (size_t j = 0; j < members.count; j++)
            role_of(blame, ledger_account(ledger, members.items[j].function))->library =
                rules->items[i];
        for (size_t j = 0; j < shims.count; j++)
            role_of(blame, ledger_account(ledger, shims.items[j].function))->is_shim = true;
    }
}

Blame *blame_new(Ledger *ledger)
{
    Blame *blame = NEW(ledger->scope, Blame, 1);
    *blame = (Blame){ledger, NEW(ledger->scope, Role, ledger->pairing->groups.count)};
    find_owners(blame);
    find_roles(blame, ledger->changed);
    return blame;
}

/* A linker's stub has no name, and does nothing but jump. */
static bool is_stub(const Account *account)
{
    const Function *function = account->group->members[0];
    return name_is_address(function->name) && function->callees.count == 1 &&
           function->cost / 2 <= function->calls;
}

static bool passes_blame_on(const Blame *blame, const Account *account)
{
    Role *role = role_of(blame, account);
    /* realloc copies more at the same cost of its own, so it need not be among the changed. */
    if (!account->is_changed && !role->was_looked_up) {
        const Group *group = account->group;
        Scope *scratch = scope_child(blame->ledger->scope);
        find_roles(blame, finder_new(scratch, blame->ledger->rules->set,
                                     (Functions){group->members, group->member_count,
                                                 group->member_count}));
        scope_free(scratch);
        role->was_looked_up = true;
    }
    return role->library || role->is_shim || is_stub(account);
}

/* The changed calls into the account or, for a library, into all of it that leads there. */
static Ties changed_callers(const Blame *blame, Scope *scope, Account *account, bool is_library)
{
    Ledger *ledger = blame->ledger;
    Ties callers = {0};
    Accounts queue = {0};
    ledger->visits++;
    ledger_visit(ledger, account);
    VEC_PUSH(scope, queue, account);
    for (size_t i = 0; i < queue.count; i++) {
        Ties ties = calls_of(scope, ledger, queue.items[i], true);
        for (size_t j = 0; j < ties.count; j++) {
            if (!tie_is_changed(&ties.items[j]))
                continue;
            if (!is_library || !passes_blame_on(blame, ties.items[j].other))
                VEC_PUSH(scope, callers, ties.items[j]);
            else if (ledger_visit(ledger, ties.items[j].other))
                VEC_PUSH(scope, queue, ties.items[j].other);
        }
    }
    return callers;
}

static Account *owner_of(const Blame *blame, Account *account)
{
    Account *owner = role_of(blame, account)->owner;
    return owner ? owner : account;
}

typedef struct {
    Account *account;
    int64_t calls;
    int64_t cost;
} Growth;

/* Of the ties whose caller has this owner, or of all, the one that grew most in a direction. */
static Growth most_grown(const Blame *blame, const Ties *ties, const Account *owner, int direction)
{
    Growth best = {0};
    for (size_t i = 0; i < ties->count; i++) {
        const Tie *tie = &ties->items[i];
        Growth growth = {tie->other,
                         count_max(0, direction * (tie->count[CANDIDATE] - tie->count[BASE])),
                         direction * (tie->cost[CANDIDATE] - tie->cost[BASE])};
        if ((!owner || owner_of(blame, tie->other) == owner) &&
            (growth.calls > best.calls || (growth.calls == best.calls && growth.cost > best.cost)))
            best = growth;
    }
    return best;
}

Culprit blame_find(Blame *blame, Account *account)
{
    const Rule *library = role_of(blame, account)->library;
    int direction = count_sign(account_open(account));
    if (library)
        citations_add(blame->ledger->scope, &account->draft->entry.shaped_by, &library->citation);
    else if (count_sign(account->calls[CANDIDATE] - account->calls[BASE]) != direction)
        return (Culprit){0};
    /* Calls that only moved by inlining cancel once each caller counts toward its survivor. */
    Scope *scratch = scope_child(blame->ledger->scope);
    Ties callers = changed_callers(blame, scratch, account, library != NULL);
    Ties owners = {0};
    for (size_t i = 0; i < callers.count; i++) {
        VEC_PUSH(scratch, owners, callers.items[i]);
        owners.items[i].other = owner_of(blame, callers.items[i].other);
    }
    ties_merge(&owners);
    Growth net = most_grown(blame, &owners, NULL, direction);
    Growth single = net.account ? most_grown(blame, &callers, net.account, direction) : net;
    scope_free(scratch);
    if (!single.account || (!library && !net.calls))
        return (Culprit){0};
    /* One allocation may reach a helper by two ways, so no more is claimed than one way shows. */
    return (Culprit){account_name(single.account), library ? library->citation.summary : NULL,
                     direction * count_min(net.calls, single.calls)};
}
