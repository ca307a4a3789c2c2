#include "classify/suspects.h"

static void suspect(Scope *keep, Result *result, const char *message)
{
    VEC_PUSH(keep, result->suspicions, message);
    VEC_PUSH(keep, result->warnings, message);
}

typedef struct {
    Ledger *ledger;
    Scope *keep;
    Result *result;
    const Rule *rule;
} Inquiry;

/* A rule with a `warn` line says that instead of its summary, and fails no gate. */
static void raise_rule(const Inquiry *inquiry, const char *what_ran)
{
    const Rule *rule = inquiry->rule;
    Scope *keep = inquiry->keep;
    const char *message =
        string_format(keep, "%s: %s [%s]", what_ran,
                      rule->warning ? rule->warning : rule->citation.summary, rule->citation.name);
    citations_add(keep, &inquiry->result->fired, &rule->citation);
    if (rule->warning)
        VEC_PUSH(keep, inquiry->result->warnings, message);
    else
        suspect(keep, inquiry->result, message);
}

static void cite(const Inquiry *inquiry, Account *account)
{
    if (!inquiry->rule->warning)
        citations_add(inquiry->ledger->scope, &ledger_draft(inquiry->ledger, account)->entry.rules,
                      &inquiry->rule->citation);
}

/* Only a whole profile shows that a function did not run. */
static bool shows_absence(const Builds *builds, Side side)
{
    return !builds->is_diff && !builds->sides[side].is_cut;
}

/* Returns whether the rule was raised. */
static bool find_one_sided(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    const Builds *builds = ledger->builds;
    Accounts accounts = ledger_accounts(ledger, finder_select(ledger->changed, inquiry->rule));
    const Account *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < accounts.count; i++) {
        Account *account = accounts.items[i];
        Side side = account->ran[BASE] ? BASE : CANDIDATE;
        if (account->ran[side_other(side)] ||
            (inquiry->rule->warning && !shows_absence(builds, side_other(side))))
            continue;
        cite(inquiry, account);
        first[side] = first[side] ? first[side] : account;
    }
    for (Side side = BASE; side < SIDES; side++) {
        if (!first[side])
            continue;
        raise_rule(inquiry,
                   string_format(ledger->scope, "%s %s in the %s%s", account_name(first[side]),
                                 builds->is_diff ? "cost more" : "ran", side_word(side),
                                 builds->is_diff ? "" : " only"));
        if (inquiry->rule->warning)
            break;
    }
    return first[BASE] || first[CANDIDATE];
}

static void find_on_both_sides(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    Accounts accounts = ledger_select(ledger, inquiry->rule);
    if (accounts.count)
        raise_rule(inquiry, string_format(ledger->scope, "%s ran on both sides",
                                          account_name(accounts.items[0])));
}

static void find_missing(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    Accounts accounts = ledger_select(ledger, inquiry->rule);
    Account *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < accounts.count; i++)
        for (Side side = BASE; side < SIDES; side++)
            first[side] =
                !first[side] && accounts.items[i]->ran[side] ? accounts.items[i] : first[side];
    Side lacking = first[BASE] ? CANDIDATE : BASE;
    Account *expected = first[side_other(lacking)];
    if (!expected || first[lacking] || !shows_absence(ledger->builds, lacking))
        return;
    cite(inquiry, expected);
    raise_rule(inquiry, string_format(ledger->scope, "the %s never reached %s", side_word(lacking),
                                      account_name(expected)));
}

void suspects_find(Ledger *ledger, Scope *keep, Result *result)
{
    for (Side side = BASE; side < SIDES; side++) {
        const Build *build = &ledger->builds->sides[side];
        if (build->counted_nothing)
            suspect(keep, result,
                    string_format(keep,
                                  "the %s counted nothing; check that it ran, with collection on",
                                  side_word(side)));
    }
    const Rules *rules = &ledger->rules->of[RULE_SUSPECT];
    for (size_t i = 0; i < rules->count; i++) {
        Inquiry inquiry = {ledger, keep, result, rules->items[i]};
        if (inquiry.rule->is_expected)
            find_missing(&inquiry);
        else if (!find_one_sided(&inquiry) && inquiry.rule->on_any_side)
            find_on_both_sides(&inquiry);
    }
}
