#include "base/sort.h"
#include "noise/trial.h"

/* An `inlined` line's files must hold at least one part in this many of a function's change. */
enum { INLINED_PARTS = 3 };

/* As much of an amount as `bound` holds: nothing if their signs differ. */
static int64_t within(int64_t amount, int64_t bound)
{
    if (count_sign(amount) != count_sign(bound))
        return 0;
    return count_abs(amount) < count_abs(bound) ? amount : bound;
}

static bool has_moved_work(const Account *account)
{
    return account->group->moves.count || account->group->given.count;
}

/* Whether the account's members are one function, under one name or two. */
static bool is_one_function(const Account *account)
{
    const Group *group = account->group;
    return group->member_count == 1 ||
           (group->member_count == 2 && group->members[0]->side != group->members[1]->side);
}

/* What the matched members of each account that has several functions changed by. */
static Table matched_changes(Ledger *ledger, const Hits *hits)
{
    Table seen = {.scope = ledger->scope};
    Table changes = {.scope = ledger->scope};
    for (size_t i = 0; i < hits->count; i++) {
        const Function *function = hits->items[i].function;
        const Account *account = ledger_account(ledger, function);
        if (is_one_function(account) || table_put(&seen, &function, sizeof(Function *))->number++)
            continue;
        Slot *slot = table_put(&changes, &account, sizeof(Account *));
        slot->value = slot->value ? slot->value : NEW(ledger->scope, int64_t, 1);
        *(int64_t *)slot->value += side_signed(function->side, function->cost);
    }
    return changes;
}

/* An account may net other functions with those that the rule matches, or work that moved. Their
 * cost is not the rule's to excuse. */
static int64_t matched_part(const Account *account, const Table *changes)
{
    const Slot *slot = table_get(changes, &account, sizeof(Account *));
    if (!slot && !has_moved_work(account))
        return account_real(account);
    int64_t matched = slot ? *(int64_t *)slot->value
                           : account->group->cost[CANDIDATE] - account->group->cost[BASE];
    return within(count_add_capped(matched, -account->entry->noise), account_real(account));
}

/* Without a call graph, functions of one name in several files count as one. A traced rule has no
 * budget behind it, so it takes only the rows of its own files. */
static int64_t part_in_files(Ledger *ledger, const Rule *rule, const Account *account)
{
    if (rule->noise.grade != GRADE_TRACED || !rule->files.count)
        return account_real(account);
    const Entry *entry = account->entry;
    int64_t part = 0;
    for (size_t i = 0; i < entry->rows.count; i++)
        if (finder_is_path(ledger->changed, &rule->files, entry->rows.items[i].file))
            part += entry->rows.items[i].delta;
    return part;
}

/* True if much of the change lies in the rule's `inlined` files, and none in the program's own. */
static bool changed_in_inlined_code(Ledger *ledger, const Rule *rule, const Account *account)
{
    const Entry *entry = account->entry;
    int64_t inlined = 0;
    for (size_t i = 0; i < entry->rows.count; i++)
        if (entry->rows.items[i].delta &&
            finder_is_path(ledger->changed, &rule->noise.inlined, entry->rows.items[i].file))
            inlined += entry->rows.items[i].delta;
    if (!inlined || count_sign(inlined) != count_sign(entry->delta) ||
        count_abs(inlined) < count_abs(entry->delta) / INLINED_PARTS)
        return false;
    for (size_t i = 0; i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        if (row->delta && !finder_is_path(ledger->changed, &rule->noise.inlined, row->file) &&
            !finder_is_header(ledger->changed, &ledger->rules->of[RULE_LIBRARY], row->file))
            return false;
    }
    return true;
}

Claims claims_by_name(Ledger *ledger, const Rule *rule)
{
    Hits hits = finder_select(ledger->changed, rule);
    size_t selected = hits.count;
    Hits witnesses = {0};
    if (!rule->functions.count)
        witnesses = finder_find(ledger->changed, &rule->noise.witnesses);
    for (size_t i = 0; i < witnesses.count; i++)
        VEC_PUSH(ledger->scope, hits, witnesses.items[i]);
    Table changes = matched_changes(ledger, &hits);
    Claims claims = {0};
    ledger->visits++;
    for (size_t i = 0; i < hits.count; i++) {
        Account *account = ledger_account(ledger, hits.items[i].function);
        int64_t amount = ledger_visit(ledger, account) ? matched_part(account, &changes) : 0;
        amount = amount ? within(amount, part_in_files(ledger, rule, account)) : 0;
        if (amount)
            VEC_PUSH(
                ledger->scope, claims,
                (Claim){account, amount, .pattern = i < selected ? hits.items[i].pattern : NULL});
    }
    for (size_t i = 0; rule->noise.inlined.count && i < ledger->active.count; i++) {
        Account *account = ledger->active.items[i];
        if (account_real(account) && is_one_function(account) && !has_moved_work(account) &&
            ledger_visit(ledger, account) && changed_in_inlined_code(ledger, rule, account))
            VEC_PUSH(ledger->scope, claims,
                     (Claim){account, account_real(account), .is_inlined = true});
    }
    return claims;
}

/* An earlier rule's roots may lie under this one's, so what it excused is not excused again. */
static int64_t not_yet_excused(const Claim *claim)
{
    int64_t excused = account_noise(claim->account);
    if (!excused && !has_moved_work(claim->account))
        return claim->amount;
    return within(count_add_capped(claim->amount, -excused), account_real(claim->account));
}

void claims_by_caller(Trial *trial, const Accounts *roots)
{
    Ledger *ledger = trial->ledger;
    const Rule *rule = trial->rule;
    Claims named = trial->claims;
    Claims claims = claims_under(ledger, roots);
    if (!rule->noise.takes_callees &&
        (rule->functions.count || rule->files.count || rule->objects.count)) {
        ledger_select(ledger, rule);
        VEC_KEEP_IF(claims, claim, ledger_was_visited(ledger, claim->account));
    }
    for (size_t i = 0; i < claims.count; i++)
        claims.items[i].amount = not_yet_excused(&claims.items[i]);
    VEC_KEEP_IF(claims, claim, claim->amount);
    trial->claims = claims;

    ledger->visits++;
    for (size_t i = 0; i < claims.count; i++)
        ledger_visit(ledger, claims.items[i].account);
    const char *why_not =
        string_format(ledger->scope, "the change did not arise under %s", roots_text(trial, roots));
    for (size_t i = 0; i < named.count; i++)
        if (ledger_visit(ledger, named.items[i].account))
            trial_miss(trial, named.items[i].account, why_not);
}
