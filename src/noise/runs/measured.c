/* One interval is taken on the whole change, less what rules excused. It alone says how large the
 * change may be. The rest of this file says where the change is:
 *
 * 1. Each group that varied is split. The change in its steady part is real.
 * 2. The rest of each is tested alone, and is noise unless the test tells the sides apart.
 * 3. If that would leave a judged change outside the interval, as many small shifts do, then
 *    nothing that varied is excused. */
#include "noise/runs/measured.h"

#include <math.h>
#include <stdlib.h>

#include "noise/runs/interval.h"

static const double USUAL_ERROR_RATE = 0.001;

static const Citation MEASURED = {
    .name = "measured",
    .file = "--runs",
    .why = "The runs of each build differ among themselves by enough to explain this change.",
    .summary = "run-to-run variation",
};

typedef struct {
    Account *account;
    RunCosts costs;
    RunSplit split;
    double scatter;
    double chance;        /* Its part of the error rate, which all groups share. */
    const char *why_real; /* NULL while it passes for noise. */
} Varied;

typedef VEC(Varied) VariedList;

static int64_t rounded(double value)
{
    const double most = (double)(INT64_MAX / 2);
    return llround(fmax(-most, fmin(most, value)));
}

static bool is_excused(const Account *account)
{
    return account_noise(account) && !account_real(account);
}

static RunCosts no_costs(const Ledger *ledger)
{
    const Build *sides = ledger->builds->sides;
    return run_costs_new(ledger->scope,
                         (size_t[]){sides[BASE].run_count, sides[CANDIDATE].run_count});
}

/* Each run's total, less the groups that rules have excused whole. */
static RunCosts unexcused_costs(const Ledger *ledger)
{
    RunCosts costs = no_costs(ledger);
    for (Side side = BASE; side < SIDES; side++)
        for (size_t run = 0; run < costs.count[side]; run++)
            costs.costs[side][run] = (double)ledger->builds->sides[side].run_totals[run];
    for (size_t i = 0; i < ledger->active.count; i++)
        if (is_excused(ledger->active.items[i]))
            group_add_costs(&costs, ledger->active.items[i]->group, -1);
    return costs;
}

/* The change that would be judged if nothing more were excused. */
static int64_t unexcused_change(const Ledger *ledger)
{
    int64_t change = ledger->builds->delta;
    for (size_t i = 0; i < ledger->active.count; i++)
        change = count_add_capped(change, -ledger->active.items[i]->entry->noise);
    return change;
}

static Interval interval_around(int64_t change, Estimate estimate)
{
    int64_t middle = count_add_capped(change, -rounded(estimate.surplus));
    return (Interval){count_add_capped(middle, -rounded(estimate.margin)),
                      count_add_capped(middle, rounded(estimate.margin)), estimate.deviation};
}

/* The tests of all groups share one error rate, so that more functions do not bring more false
 * alarms. Half of it is split evenly, and half by scatter, where the large changes are. */
static void share_error_rate(const VariedList *list, double error_rate)
{
    double scatter = 0;
    for (size_t i = 0; i < list->count; i++)
        scatter += list->items[i].scatter;
    for (size_t i = 0; i < list->count; i++) {
        double by_scatter = scatter > 0 ? list->items[i].scatter / scatter : 0;
        list->items[i].chance = error_rate * (1 / (double)list->count + by_scatter) / 2;
    }
}

static VariedList find_varied(const Ledger *ledger, double error_rate)
{
    VariedList list = {0};
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        Account *account = &ledger->accounts[i];
        if (is_excused(account) || !group_varied(ledger->builds, account->group))
            continue;
        RunSplit split = group_split(ledger->scope, ledger->builds, account->group);
        Varied varied = {account, no_costs(ledger), split,
                         .scatter = run_costs_scatter(&split.varied)};
        group_add_costs(&varied.costs, account->group, 1);
        VEC_PUSH(ledger->scope, list, varied);
    }
    share_error_rate(&list, error_rate);
    return list;
}

static int unsteady_order(const void *left, const void *right)
{
    const Unsteady *a = left;
    const Unsteady *b = right;
    int order = ORDER(b->change.deviation, a->change.deviation);
    return order ? order : strcmp(a->key, b->key);
}

/* A limit on entries fails if the low end of any one function is above it, so the low ends share
 * the error rate. A wrong pass needs a wrong high end for the one function that rose, so each high
 * end has the whole rate. */
static void list_unsteady(Scope *keep, const VariedList *list, RunsSummary *runs)
{
    for (size_t i = 0; i < list->count; i++) {
        const Varied *varied = &list->items[i];
        const Account *account = varied->account;
        int64_t real = account_real(account);
        Interval change = interval_around(real, estimate_of(&varied->costs, runs->error_rate));
        if (change.low == change.high)
            continue;
        change.low = interval_around(real, estimate_of(&varied->costs, varied->chance)).low;
        const Function *function = group_largest(account->group, CANDIDATE);
        VEC_PUSH(keep, runs->unsteady, (Unsteady){string_copy(keep, function->key), change});
    }
    VEC_SORT(runs->unsteady, unsteady_order);
}

/* A rule may have excused part of the change already. That is taken to be of the steady part or of
 * the varied one, whichever is nearer to it, so that nothing is excused twice. */
static int64_t noise_amount(const Varied *varied)
{
    const Account *account = varied->account;
    double steady = varied->split.steady;
    double excused = (double)account_noise(account);
    double rest = (double)account_delta(account) - steady;
    if (excused * steady > 0 && fabs(excused - steady) < fabs(excused - rest))
        steady = fabs(excused) < fabs(steady) ? steady - excused : 0;
    return count_add_capped(account_real(account), -rounded(steady));
}

static const char *evidence_of(Scope *scope, const RunSplit *split)
{
    return string_format(scope,
                         "runs of one build differ by up to %s, and %zu against %zu runs "
                         "cannot tell the builds apart%s",
                         COUNT(rounded(split->range)), split->varied.count[BASE],
                         split->varied.count[CANDIDATE], split->how ? " in what varied" : "");
}

static void note_real(Ledger *ledger, Account *account, const char *why)
{
    if (account_real(account))
        VEC_PUSH(ledger->scope, account->misses, why);
}

static void grant(Ledger *ledger, Account *account, int64_t amount, const char *evidence)
{
    if (!amount)
        return;
    Entry *entry = ledger_entry(ledger, account);
    entry->noise += amount;
    VEC_PUSH(ledger->scope, entry->excuses,
             (Excuse){&MEASURED, "measured", evidence, amount, GRADE_MEASURED});
}

/* What is excused. Where the change is real, that is only what comes of one side's extra runs. */
static int64_t luck_of(const Varied *varied, bool is_paired)
{
    if (varied->account->kept_by)
        return 0;
    if (!varied->why_real)
        return noise_amount(varied);
    return is_paired ? rounded(run_costs_surplus(&varied->costs)) : 0;
}

static void test_each(const VariedList *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (run_costs_differ(&list->items[i].split.varied, list->items[i].chance))
            list->items[i].why_real = "it varied between runs, but too little to explain this";
}

static void hold_to_interval(const VariedList *list, int64_t real, Estimate whole)
{
    int64_t judged = real;
    for (size_t i = 0; i < list->count; i++)
        judged = count_add_capped(judged, -luck_of(&list->items[i], whole.is_paired));
    Interval change = interval_around(real, whole);
    if (judged >= change.low && judged <= change.high)
        return;
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].why_real)
            list->items[i].why_real =
                "it varied between runs, but the total changed by more than such noise explains";
}

static void excuse(Ledger *ledger, const Varied *varied, bool is_paired)
{
    Account *account = varied->account;
    if (account->kept_by)
        return;
    grant(ledger, account, luck_of(varied, is_paired),
          varied->why_real ? "one side has more runs, and those had other luck"
                           : evidence_of(ledger->scope, &varied->split));
    if (varied->why_real)
        note_real(ledger, account, varied->why_real);
    else if (varied->split.how)
        note_real(ledger, account,
                  string_format(ledger->scope, "the real change is %s", varied->split.how));
}

static void judge_runs(Ledger *ledger, Scope *keep, RunsSummary *runs)
{
    runs->has_interval = true;
    runs->error_rate = ledger->error_rate > 0 ? ledger->error_rate : USUAL_ERROR_RATE;
    RunCosts costs = unexcused_costs(ledger);
    Estimate whole = estimate_of(&costs, runs->error_rate);
    int64_t real = unexcused_change(ledger);
    runs->change = interval_around(real, whole);

    VariedList list = find_varied(ledger, runs->error_rate);
    list_unsteady(keep, &list, runs);
    test_each(&list);
    hold_to_interval(&list, real, whole);
    for (size_t i = 0; i < list.count; i++)
        excuse(ledger, &list.items[i], whole.is_paired);

    /* Rounding, or a surplus that a `real` rule kept, may have left the judged change outside. */
    int64_t judged = unexcused_change(ledger);
    runs->change.low = count_min(runs->change.low, judged);
    runs->change.high = count_max(runs->change.high, judged);
}

bool measured_apply(Ledger *ledger, Scope *keep, Result *result)
{
    const Build *sides = ledger->builds->sides;
    if (sides[BASE].run_count > 1 || sides[CANDIDATE].run_count > 1) {
        judge_runs(ledger, keep, &result->runs);
        return true;
    }
    if (sides[BASE].run_count)
        VEC_PUSH(keep, result->warnings,
                 "each side has only one run, so no noise was measured; record more runs");
    return false;
}
