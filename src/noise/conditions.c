#include "noise/trial.h"

/* Where a rule gives no ratio, a function may change by this many times the percentage by which the
 * witness did. */
enum { PROPORTION_SLACK = 4 };

/* Part of a sentence, for evidence or a failure. */
#define words(trial, ...) string_format((trial)->ledger->scope, __VA_ARGS__)

static int64_t smaller_cost(const Account *account)
{
    return count_max(0, count_min(account->group->cost[BASE], account->group->cost[CANDIDATE]));
}

#define NO_CALL_COUNTS "it needs counts of calls, which this profile lacks"

static const char *calls_differ(const Trial *trial, const char *name, const Account *account)
{
    return words(trial, "%s was called %s time%s, then %s", name,
                 COUNT(account->group->calls[BASE]), PLURAL(account->group->calls[BASE]),
                 COUNT(account->group->calls[CANDIDATE]));
}

static const char *cost_differs(const Trial *trial, const Account *account)
{
    return words(trial, "%s changed too, by %s", account_name(account),
                 SIGNED(account_delta(account)));
}

const char *roots_text(const Trial *trial, const Accounts *roots)
{
    const char *first = account_name(roots->items[0]);
    if (roots->count == 2)
        return words(trial, "%s or %s", first, account_name(roots->items[1]));
    return roots->count == 1 ? first : words(trial, "%s or its like", first);
}

const char *condition_roots(Trial *trial, const Accounts *roots)
{
    if (!trial->rule->noise.roots_vary && trial->ledger->builds->sides[BASE].is_of_stacks)
        return NO_CALL_COUNTS;
    for (size_t i = 0; !trial->rule->noise.roots_vary && i < roots->count; i++) {
        const Account *root = roots->items[i];
        if (root->group->calls[BASE] != root->group->calls[CANDIDATE] ||
            !group_survives(root->group))
            return calls_differ(trial, account_name(root), root);
    }
    trial_note(trial, words(trial, "it arose under %s", roots_text(trial, roots)));
    return NULL;
}

static const Account *most_changed(const Accounts *accounts)
{
    const Account *most = NULL;
    for (size_t i = 0; i < accounts->count; i++)
        if (!most || count_abs(account_delta(accounts->items[i])) > count_abs(account_delta(most)))
            most = accounts->items[i];
    return most;
}

const char *condition_witness(Trial *trial)
{
    const Conditions *conditions = &trial->rule->noise;
    Ledger *ledger = trial->ledger;
    if (conditions->needs_graph && !ledger->builds->has_graph)
        return "it needs a call graph";
    if (conditions->under.count && !conditions_have_witness(conditions))
        return ledger->builds->has_graph
                   ? words(trial, "%s did not run", conditions->under.items[0].text)
                   : "it needs a call graph";
    if (!conditions->witnesses.count)
        return NULL;
    Accounts witnesses = ledger_find(ledger, &conditions->witnesses);
    const Account *main_one = most_changed(&witnesses);
    for (size_t i = 0; i < witnesses.count; i++) {
        const Account *witness = witnesses.items[i];
        trial->witness_change += account_delta(witness);
        trial->witness_cost = count_add_capped(trial->witness_cost, smaller_cost(witness));
    }
    if (!main_one || !trial->witness_change)
        return words(trial, "its witness %s %s",
                     main_one ? account_name(main_one) : conditions->witnesses.items[0].text,
                     main_one ? "did not change" : "is not listed");
    trial_note(trial, words(trial, "the witness %s changed by %s", account_name(main_one),
                            SIGNED(account_delta(main_one))));
    return NULL;
}

static const char *check_steady(const Trial *trial, const Accounts *accounts, int64_t slack)
{
    for (size_t i = 0; i < accounts->count; i++) {
        const Account *account = accounts->items[i];
        if (trial->ledger->builds->has_graph &&
            account->group->calls[BASE] != account->group->calls[CANDIDATE])
            return calls_differ(trial, account_name(account), account);
        if (!trial->ledger->builds->has_graph && count_abs(account_delta(account)) > slack)
            return cost_differs(trial, account);
    }
    return NULL;
}

/* A diff lists only what changed, so it cannot show that anything ran. */
static const char *check_needs(Trial *trial, const Account **seen)
{
    const Patterns *needs = &trial->rule->noise.needs;
    if (!needs->count || trial->ledger->builds->is_diff)
        return NULL;
    Accounts accounts = ledger_find(trial->ledger, needs);
    for (size_t i = 0; i < accounts.count; i++)
        if (group_survives(accounts.items[i]->group) &&
            (!*seen || smaller_cost(accounts.items[i]) > smaller_cost(*seen)))
            *seen = accounts.items[i];
    return *seen ? NULL : words(trial, "%s is not listed on both sides", needs->items[0].text);
}

/* Says only what was seen: a function that never ran did not "run equally often". */
static const char *steadiness(const Builds *builds, const Accounts *steady, int64_t cut_off)
{
    if (builds->has_graph)
        return steady->count ? "ran equally often" : "did not run";
    if (steady->count && account_delta(steady->items[0]))
        return "stayed within the tolerance";
    return cut_off ? "showed no change above the cut-off" : "showed no change";
}

const char *condition_steady(Trial *trial)
{
    const Conditions *conditions = &trial->rule->noise;
    const Builds *builds = trial->ledger->builds;
    if ((conditions->steady.count || conditions->steady_calls.count) &&
        builds->sides[BASE].is_of_stacks)
        return NO_CALL_COUNTS;
    const Account *seen = NULL;
    int64_t slack = limit_of(conditions->tolerance, trial->gross);
    /* Without a call graph only a changed cost can object, and those functions are far fewer. */
    Finder *finder = builds->has_graph ? ledger_finder(trial->ledger) : trial->ledger->changed;
    Accounts steady = ledger_accounts(trial->ledger, finder_find(finder, &conditions->steady));
    Accounts steady_calls =
        ledger_accounts(trial->ledger, finder_find(finder, &conditions->steady_calls));
    const char *why_not = check_steady(trial, &steady, 0);
    why_not = why_not ? why_not : check_steady(trial, &steady_calls, slack);
    why_not = why_not ? why_not : check_needs(trial, &seen);
    const Patterns *patterns =
        conditions->steady.count ? &conditions->steady : &conditions->steady_calls;
    if (why_not || !patterns->count)
        return why_not;

    int64_t cut_off = count_max(builds->sides[BASE].cut_off, builds->sides[CANDIDATE].cut_off);
    if (!seen && cut_off > count_max(conditions->cut_off.amount, slack))
        return words(trial, "rows up to %s are cut off, which could hide a change in %s",
                     COUNT(cut_off), patterns->items[0].text);
    const Accounts *shown = steady.count ? &steady : &steady_calls;
    trial_note(trial, words(trial, "%s %s",
                            shown->count ? account_name(shown->items[0]) : patterns->items[0].text,
                            steadiness(builds, shown, cut_off)));
    return NULL;
}

const char *condition_cause(Trial *trial)
{
    const Patterns *causes = &trial->rule->noise.causes;
    if (!causes->count)
        return NULL;
    Accounts accounts = ledger_accounts(trial->ledger, finder_find(trial->ledger->changed, causes));
    const Account *cause = most_changed(&accounts);
    if (!cause || !account_delta(cause))
        return words(trial, "its cause is not in view: %s shows no change", causes->items[0].text);
    trial_note(trial,
               words(trial, "%s changed by %s", account_name(cause), SIGNED(account_delta(cause))));
    return NULL;
}

const char *condition_unchanged(Trial *trial)
{
    Accounts accounts = ledger_find(trial->ledger, &trial->rule->noise.unchanged);
    const char *first = NULL;
    const char *second = NULL;
    for (size_t i = 0; i < accounts.count; i++) {
        const Account *account = accounts.items[i];
        if (account->group->calls[BASE] != account->group->calls[CANDIDATE])
            return calls_differ(trial, account_name(account), account);
        if (account_delta(account))
            return cost_differs(trial, account);
        /* Two functions may share a name: the loader and libc each have an sbrk. */
        if (!first)
            first = account_name(account);
        else if (!second && !string_equal(first, account_name(account)))
            second = account_name(account);
    }
    if (second)
        trial_note(trial, words(trial, "%s and %s did not change", first, second));
    else if (first)
        trial_note(trial, words(trial, "%s did not change", first));
    return NULL;
}

const char *condition_follows(const Trial *trial, const Claim *claim)
{
    if (!trial->witness_change)
        return NULL;
    int64_t witnessed = count_abs(trial->witness_change);
    int64_t most = INT64_MAX;
    if (claim->pattern && claim->pattern->ratio)
        most = count_scale(witnessed, claim->pattern->ratio, 1);
    else if (!trial->ledger->builds->is_diff && trial->witness_cost)
        most = count_scale(count_scale(smaller_cost(claim->account), PROPORTION_SLACK, 1),
                           witnessed, trial->witness_cost);
    if (count_sign(claim->amount) != count_sign(trial->witness_change))
        return words(trial, "it moved against its witness's %s", SIGNED(trial->witness_change));
    if (count_abs(claim->amount) > most)
        return words(trial, "its witness's %s accounts for at most %s",
                     SIGNED(trial->witness_change), COUNT(most));
    return NULL;
}

const char *condition_each(const Trial *trial, const Claim *claim)
{
    const Conditions *conditions = &trial->rule->noise;
    const Builds *builds = trial->ledger->builds;
    const Account *account = claim->account;
    if (conditions->calls_limit.is_set && builds->has_graph &&
        count_abs(account->group->calls[CANDIDATE] - account->group->calls[BASE]) >
            conditions->calls_limit.amount)
        return calls_differ(trial, "it", account);
    int64_t calls = count_min(account->group->calls[BASE], account->group->calls[CANDIDATE]);
    if (conditions->per_call_limit.is_set && builds->has_graph &&
        count_abs(claim->amount) > count_scale(conditions->per_call_limit.amount, calls, 1))
        return words(trial, "%s is over its limit of %s for each of %s call%s",
                     COUNT(count_abs(claim->amount)), COUNT(conditions->per_call_limit.amount),
                     COUNT(calls), PLURAL(calls));
    if (!conditions->each_limit.is_set || (builds->is_diff && conditions->diff_limit.is_set))
        return NULL;
    if (builds->is_diff)
        return "its limit is a percentage, and a diff has no costs to take one of";
    if (count_abs(claim->amount) > limit_of(conditions->each_limit, smaller_cost(account)))
        return words(trial, "%s is over its limit of %s of the function's %s",
                     COUNT(count_abs(claim->amount)), LIMIT_TEXT(conditions->each_limit),
                     COUNT(smaller_cost(account)));
    return NULL;
}

/* On the smaller side, of all that the rule matched, changed or not. */
static int64_t matched_cost(const Trial *trial)
{
    const Claims *claims = &trial->claims;
    Accounts matched = ledger_select(trial->ledger, trial->rule);
    for (size_t i = 0; i < claims->count; i++)
        if (ledger_visit(trial->ledger, claims->items[i].account))
            VEC_PUSH(trial->ledger->scope, matched, claims->items[i].account);
    int64_t sums[SIDES] = {0, 0};
    for (size_t i = 0; i < matched.count; i++)
        for (Side side = BASE; side < SIDES; side++)
            sums[side] += matched.items[i]->group->cost[side];
    return count_max(0, count_min(sums[BASE], sums[CANDIDATE]));
}

const char *condition_limits(Trial *trial)
{
    const Conditions *conditions = &trial->rule->noise;
    bool is_diff = trial->ledger->builds->is_diff;
    int64_t most =
        is_diff && conditions->diff_limit.is_set ? conditions->diff_limit.amount : INT64_MAX;
    const char *source = " for a diff";
    for (size_t i = 0; i < conditions->limits.count; i++) {
        Limit limit = conditions->limits.items[i];
        if (limit.is_percent && is_diff && !conditions->diff_limit.is_set)
            return "its limit is a percentage, and a diff has no costs to take one of";
        int64_t whole = limit.is_percent && !is_diff ? matched_cost(trial) : 0;
        if ((!limit.is_percent || !is_diff) && limit_of(limit, whole) < most) {
            most = limit_of(limit, whole);
            source = limit.is_percent ? words(trial, " (%s of %s)", LIMIT_TEXT(limit), COUNT(whole))
                                      : "";
        }
    }
    if (most == INT64_MAX)
        return NULL;
    text_addf(&trial->limit, "%s in all, %s the limit of %s%s", COUNT(trial->gross),
              trial->gross > most ? "over" : "within", COUNT(most), source);
    return trial->gross > most ? words(trial, "that makes %s", trial->limit.data) : NULL;
}
