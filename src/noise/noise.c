#include "noise/noise.h"

#include "base/sort.h"
#include "noise/runs/measured.h"
#include "noise/trial.h"

static void keep_real(Ledger *ledger)
{
    const Rules *keepers = &ledger->rules->of[RULE_REAL];
    for (size_t i = 0; i < keepers->count; i++) {
        Accounts kept = ledger_select(ledger, keepers->items[i]);
        for (size_t j = 0; j < kept.count; j++)
            account_keep(ledger, kept.items[j], keepers->items[i]);
    }
}

/* Adds the claim to the trial's gross amount, or else notes why it cannot stand. */
static bool admit(Trial *trial, const Claim *claim)
{
    const Rule *keeper = claim->account->kept_by;
    const char *why_not =
        keeper ? string_format(trial->ledger->scope, "%s keeps it real", keeper->citation.name)
               : condition_follows(trial, claim);
    why_not = why_not ? why_not : condition_each(trial, claim);
    if (why_not)
        trial_miss(trial, claim->account, why_not);
    else
        trial->gross = count_add_capped(trial->gross, count_abs(claim->amount));
    return !why_not;
}

/* The functions that the rule's `under` lines name. Equal calls on both sides normally confirm
 * them. A rule that lets those calls differ has only a name to go by, which one of the program's
 * functions may share; so its `function`, `file` and `object` lines must choose the root too. */
static Accounts find_roots(Ledger *ledger, const Rule *rule)
{
    if (!ledger->builds->has_graph)
        return (Accounts){0};
    Accounts roots = ledger_find(ledger, &rule->noise.under);
    if (rule->noise.roots_vary && roots.count) {
        ledger_select(ledger, rule);
        VEC_KEEP_IF(roots, root, ledger_was_visited(ledger, *root));
    }
    return roots;
}

/* Finds the claims, and returns why the rule may grant none of them, or NULL. Only presumed rules
 * have a budget. */
static const char *try_rule(Trial *trial, const Budget *budget)
{
    Ledger *ledger = trial->ledger;
    trial->claims = claims_by_name(ledger, trial->rule);
    Accounts roots = find_roots(ledger, trial->rule);
    if (!trial->claims.count && !roots.count)
        return NULL;
    const char *why_not = condition_cause(trial);
    if (why_not) {
        trial_dismiss(trial, why_not);
        return NULL;
    }
    why_not = roots.count ? condition_roots(trial, &roots) : condition_witness(trial);
    if (why_not)
        return why_not;
    if (roots.count)
        claims_by_caller(trial, &roots);
    VEC_KEEP_IF(trial->claims, claim, admit(trial, claim));
    if (!trial->claims.count)
        return NULL;
    /* The budget is asked first: rows that are over it are closed to other rules, even if this one
     * fails for another reason. */
    const char *over_budget = budget ? budget_refuses(budget, trial) : NULL;
    why_not = roots.count ? NULL : condition_steady(trial);
    why_not = why_not ? why_not : condition_unchanged(trial);
    why_not = why_not ? why_not : over_budget;
    return why_not ? why_not : condition_limits(trial);
}

/* Returns whether the rule has claims, and its evidence holds. */
static bool trial_stands(Trial *trial, const Budget *budget)
{
    const char *why_not = try_rule(trial, budget);
    if (why_not)
        trial_miss_all(trial, why_not);
    return !why_not && trial->claims.count;
}

/* Applies the stated or the traced rules, last one first. Each may take what is still real. */
static void apply_rules(Ledger *ledger, Grade grade)
{
    Trials held = {0};
    const Rules *rules = &ledger->rules->of[RULE_NOISE];
    for (size_t i = rules->count; ledger->active.count && i-- > 0;) {
        Trial trial = trial_new(ledger, rules->items[i]);
        if (trial.rule->noise.grade != grade || !trial_stands(&trial, NULL))
            continue;
        trial_hold(&trial);
        if (trial.rule->noise.total_limit.is_set)
            VEC_PUSH(ledger->scope, held, trial);
        else
            trial_grant(&trial);
    }
    total_limit_settle(&held);
}

/* The presumed rules share one budget. Each is tried as if it were alone, so that it is held to the
 * budget with all of its rows. */
static void presume(Ledger *ledger)
{
    Budget budget = budget_of(ledger);
    Trials standing = {0};
    const Rules *rules = &ledger->rules->of[RULE_NOISE];
    for (size_t i = rules->count; ledger->active.count && i-- > 0;) {
        Trial trial = trial_new(ledger, rules->items[i]);
        if (trial.rule->noise.grade == GRADE_PRESUMED && trial_stands(&trial, &budget))
            VEC_PUSH(ledger->scope, standing, trial);
    }
    budget_settle(&budget, &standing);
}

void noise_excuse(Ledger *ledger, Scope *keep, Result *result)
{
    ledger_open(ledger);
    keep_real(ledger);
    apply_rules(ledger, GRADE_STATED);
    apply_rules(ledger, GRADE_TRACED);
    if (!measured_apply(ledger, keep, result))
        presume(ledger);
}

/* What the rule would claim, whatever its other evidence and its limits say. */
static Claims claims_with_cause(Ledger *ledger, const Rule *rule)
{
    Trial trial = trial_new(ledger, rule);
    trial.is_silent = true;
    if (!rule->noise.causes.count || condition_cause(&trial))
        return (Claims){0};
    trial.claims = claims_by_name(ledger, rule);
    Accounts roots = find_roots(ledger, rule);
    if (roots.count)
        claims_by_caller(&trial, &roots);
    return trial.claims;
}

Windfall noise_find_windfall(Ledger *ledger)
{
    Windfall windfall = {0};
    Table seen = {.scope = ledger->scope};
    const Rules *rules = &ledger->rules->of[RULE_NOISE];
    for (size_t i = rules->count; ledger->active.count && i-- > 0;) {
        Claims claims = claims_with_cause(ledger, rules->items[i]);
        int64_t net = 0;
        for (size_t j = 0; j < claims.count; j++)
            if (!table_put(&seen, &claims.items[j].account, sizeof(Account *))->number++)
                net = count_add_capped(net, claims.items[j].amount);
        if (net >= 0)
            continue;
        windfall.rule = net < windfall.amount ? rules->items[i] : windfall.rule;
        windfall.amount = count_add_capped(windfall.amount, net);
    }
    return windfall;
}
