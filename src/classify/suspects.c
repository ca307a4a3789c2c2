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

static void cite(const Inquiry *inquiry, const Function *function)
{
    Ledger *ledger = inquiry->ledger;
    if (!inquiry->rule->warning)
        citations_add(ledger->scope,
                      &ledger_draft(ledger, ledger_account(ledger, function))->entry.rules,
                      &inquiry->rule->citation);
}

/* Only a whole profile shows that a function did not run. */
static bool shows_absence(const Builds *builds, Side side)
{
    return !builds->is_diff && !builds->sides[side].is_cut;
}

/* The chosen functions whose partner on the other side, if they have one, is not chosen. Pairing
 * may be wrong, and must not vouch for a crash. */
static Functions find_unpartnered(Ledger *ledger, const Rule *rule)
{
    Hits hits = finder_select(ledger->changed, rule);
    Table sides = {.scope = ledger->scope};
    Functions found = {0};
    for (size_t i = 0; i < hits.count; i++) {
        const Account *account = ledger_account(ledger, hits.items[i].function);
        table_put(&sides, &account, sizeof(Account *))->number |= 1U
                                                                  << hits.items[i].function->side;
    }
    for (size_t i = 0; i < hits.count; i++) {
        const Account *account = ledger_account(ledger, hits.items[i].function);
        if (table_get(&sides, &account, sizeof(Account *))->number ==
            1U << hits.items[i].function->side)
            VEC_PUSH(ledger->scope, found, hits.items[i].function);
    }
    return found;
}

/* Returns whether the rule was raised. */
static bool find_one_sided(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    const Builds *builds = ledger->builds;
    Functions found = find_unpartnered(ledger, inquiry->rule);
    const Function *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < found.count; i++) {
        Side side = found.items[i]->side;
        if (inquiry->rule->warning && !shows_absence(builds, side_other(side)))
            continue;
        cite(inquiry, found.items[i]);
        first[side] = first[side] ? first[side] : found.items[i];
    }
    if (inquiry->rule->warning && first[CANDIDATE])
        first[BASE] = NULL; /* One warning is enough. */
    for (Side side = BASE; side < SIDES; side++)
        if (first[side])
            raise_rule(inquiry, string_format(ledger->scope, "%s %s in the %s%s", first[side]->name,
                                              builds->is_diff ? "cost more" : "ran",
                                              side_word(side), builds->is_diff ? "" : " only"));
    return first[BASE] || first[CANDIDATE];
}

static void find_on_both_sides(const Inquiry *inquiry)
{
    Hits hits = finder_select(ledger_finder(inquiry->ledger), inquiry->rule);
    if (hits.count)
        raise_rule(inquiry, string_format(inquiry->ledger->scope, "%s ran on both sides",
                                          hits.items[0].function->name));
}

static void find_missing(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    Hits hits = finder_select(ledger_finder(ledger), inquiry->rule);
    const Function *first[SIDES] = {NULL, NULL};
    for (size_t i = hits.count; i-- > 0;)
        first[hits.items[i].function->side] = hits.items[i].function;
    Side lacking = first[BASE] ? CANDIDATE : BASE;
    const Function *expected = first[side_other(lacking)];
    if (!expected || first[lacking] || !shows_absence(ledger->builds, lacking))
        return;
    cite(inquiry, expected);
    raise_rule(inquiry, string_format(ledger->scope, "the %s never reached %s", side_word(lacking),
                                      expected->name));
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
