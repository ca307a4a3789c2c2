#include "classify/suspects.h"

static void suspect(Scope *keep, Result *result, const char *message)
{
    VEC_PUSH(keep, result->suspicions, message);
    VEC_PUSH(keep, result->warnings, message);
}

static void apply_rule(Ledger *ledger, const Rule *rule, Scope *keep, Result *result)
{
    Accounts accounts = ledger_accounts(ledger, finder_select(ledger->changed, rule));
    const Account *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < accounts.count; i++) {
        Account *account = accounts.items[i];
        if (account->ran[BASE] == account->ran[CANDIDATE])
            continue;
        citations_add(ledger->scope, &account->draft->entry.rules, &rule->citation);
        Side side = account->ran[BASE] ? BASE : CANDIDATE;
        first[side] = first[side] ? first[side] : account;
    }
    for (Side side = BASE; side < SIDES; side++)
        if (first[side])
            suspect(keep, result,
                    string_format(keep, "%s %s in the %s%s: %s [%s]", account_name(first[side]),
                                  ledger->builds->is_diff ? "cost more" : "ran", side_word(side),
                                  ledger->builds->is_diff ? "" : " only", rule->citation.summary,
                                  rule->citation.name));
}

/* Only a whole profile shows that a function did not run. */
static void apply_expectation(Ledger *ledger, const Rule *rule, Scope *keep, Result *result)
{
    Accounts accounts = ledger_select(ledger, rule);
    Account *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < accounts.count; i++)
        for (Side side = BASE; side < SIDES; side++)
            first[side] =
                !first[side] && accounts.items[i]->ran[side] ? accounts.items[i] : first[side];
    Side lacking = first[BASE] ? CANDIDATE : BASE;
    Account *expected = first[side_other(lacking)];
    if (!expected || first[lacking] || ledger->builds->is_diff ||
        ledger->builds->sides[lacking].is_cut)
        return;
    citations_add(ledger->scope, &ledger_draft(ledger, expected)->entry.rules, &rule->citation);
    suspect(keep, result,
            string_format(keep, "the %s never reached %s: %s [%s]", side_word(lacking),
                          account_name(expected), rule->citation.summary, rule->citation.name));
}

void suspects_find(Ledger *ledger, Scope *keep, Result *result)
{
    for (Side side = BASE; side < SIDES; side++) {
        const Build *build = &ledger->builds->sides[side];
        if (build->total.known && !build->total.value)
            suspect(keep, result,
                    string_format(keep,
                                  "the %s counted nothing; check that it ran, with collection on",
                                  side_word(side)));
    }
    const Rules *rules = &ledger->rules->of[RULE_SUSPECT];
    for (size_t i = 0; i < rules->count; i++)
        (rules->items[i]->is_expected ? apply_expectation : apply_rule)(ledger, rules->items[i],
                                                                        keep, result);
}
