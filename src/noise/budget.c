#include "base/sort.h"
#include "noise/trial.h"

/* In real programs, heap layout alone was seen to move 0.20% of a run, and the smallest regression
 * that looked like it was 0.32%. */
static const Limit default_share = {2500000, .is_percent = true, .is_set = true};
enum { BUDGET_WITHOUT_TOTAL = 5000 };

/* A table that states no total cost at least what it lists. */
static int64_t build_total(const Build *build)
{
    int64_t listed = 0;
    for (size_t i = 0; !build->total.known && i < build->functions.count; i++)
        listed += build->functions.items[i].cost;
    return build->total.known ? build->total.value : listed;
}

static MaybeCount smaller_total(const Ledger *ledger)
{
    const Builds *builds = ledger->builds;
    if (!builds->is_diff)
        return count_known(
            count_min(build_total(&builds->sides[BASE]), build_total(&builds->sides[CANDIDATE])));
    return (MaybeCount){count_add_capped(ledger->base_total.value, count_min(0, builds->delta)),
                        ledger->base_total.known};
}

Budget budget_of(const Ledger *ledger)
{
    Limit limit = ledger->presume.is_set ? ledger->presume : default_share;
    MaybeCount total = smaller_total(ledger);
    const char *source = "";
    if (limit.is_percent && total.known) {
        source = string_format(ledger->scope, " (%s of the run)", LIMIT_TEXT(limit));
    } else if (limit.is_percent && !ledger->presume.is_set) {
        limit = (Limit){BUDGET_WITHOUT_TOTAL, .is_set = true};
        source = " in a diff without --base-total";
    } else if (limit.is_percent && limit.amount) {
        scope_fail(ledger->scope,
                   "--presume %s needs the base total, which a diff does not state; give it with "
                   "--base-total N, or use a count",
                   LIMIT_TEXT(limit));
    }
    int64_t most = limit_of(limit, count_max(0, total.value));
    return (Budget){
        most, string_format(ledger->scope, "the %s that may be presumed%s", COUNT(most), source)};
}

const char *budget_refuses(const Budget *budget, const Trial *trial)
{
    if (trial->gross <= budget->most)
        return NULL;
    for (size_t i = 0; i < trial->claims.count; i++)
        trial->claims.items[i].account->is_taken = true;
    return string_format(trial->ledger->scope, "that makes %s in all, over %s", COUNT(trial->gross),
                         budget->words);
}

/* Grants all the claims or, if there is a reason not to, none. */
static void settle(Trials *held, const char *why_not)
{
    for (size_t i = 0; why_not && i < held->count; i++)
        trial_release(&held->items[i]);
    for (size_t i = 0; i < held->count; i++) {
        if (why_not)
            trial_miss_all(&held->items[i], why_not);
        else
            trial_grant(&held->items[i]);
    }
}

/* A row goes to the first rule that claims it. The rows of a rule that was over the budget count as
 * taken too, or narrower rules would excuse that change piece by piece. */
static bool take_row(Trial *trial, const Claim *claim)
{
    bool is_free = !claim->account->is_taken;
    claim->account->is_taken = true;
    trial->gross -= is_free ? 0 : count_abs(claim->amount);
    return is_free;
}

/* Only a rise is held to the gate's limits. A fall that was refused would be real, and would pay
 * for a rise in the program. */
static const char *gate_refuses(const Ledger *ledger, const Trials *held)
{
    if (!ledger->limits)
        return NULL;
    int64_t net = 0;
    int64_t largest = 0;
    for (size_t i = 0; i < held->count; i++) {
        for (size_t j = 0; j < held->items[i].claims.count; j++) {
            net = count_add_capped(net, held->items[i].claims.items[j].amount);
            largest = count_max(largest, held->items[i].claims.items[j].amount);
        }
    }
    bool is_net = net > ledger->limits->net;
    if (!is_net && count_max(net, largest) <= ledger->limits->entry)
        return NULL;
    return string_format(ledger->scope, "presuming %s would exceed the gate's limit of %s",
                         SIGNED(is_net ? net : count_max(net, largest)),
                         COUNT(is_net ? ledger->limits->net : ledger->limits->entry));
}

/* If they do not all fit, none is chosen: a regression that lands in two rules would else lose one
 * half to the budget, and pass a gate with the other. */
void budget_settle(const Budget *budget, Trials *held)
{
    int64_t gross = 0;
    for (size_t i = 0; i < held->count; i++) {
        Trial *trial = &held->items[i];
        VEC_KEEP_IF(trial->claims, claim, take_row(trial, claim));
        trial_hold(trial);
        gross = count_add_capped(gross, trial->gross);
    }
    if (gross <= budget->most)
        settle(held, held->count ? gate_refuses(held->items[0].ledger, held) : NULL);
    else
        settle(held, string_format(held->items[0].ledger->scope,
                                   "with the other presumed noise that makes %s, over %s",
                                   COUNT(gross), budget->words));
}

void total_limit_settle(Trials *held)
{
    int64_t net = 0;
    int64_t most = INT64_MAX;
    for (size_t i = 0; i < held->count; i++) {
        const Trial *trial = &held->items[i];
        most = count_min(most, trial->rule->noise.total_limit.amount);
        for (size_t j = 0; j < trial->claims.count; j++)
            net = count_add_capped(net, trial->claims.items[j].amount);
    }
    if (count_abs(net) <= most)
        settle(held, NULL);
    else
        settle(held, string_format(held->items[0].ledger->scope,
                                   "such rules would excuse %s together, over their total limit "
                                   "of %s",
                                   SIGNED(net), COUNT(most)));
}
