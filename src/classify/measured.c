/* 1. Each group that varied is split. The change in its steady part is real.
 * 2. The rest of each is tested alone.
 * 3. Those that pass for noise are added up run by run, and the sum is tested: many small shifts
 *    show only there. So are the sums of the quieter ones, which a loud one would drown.
 * 4. What passed every test is excused. So is the net of real changes that cancel but for chance.
 *
 * The tests share one chance of a false alarm, so more functions do not bring more alarms. */
#include "classify/measured.h"

#include <math.h>

#include "classify/measured_split.h"

/* The chance that a comparison of alike builds calls anything that varied real. Half of it is for
 * single functions, and half for sums. */
static const double FALSE_ALARM = 0.001;

/* Each sum leaves out the functions within this factor of the loudest in the sum before. */
enum { QUIETER = 2, MOST_SUMS = 8 };

static const Citation MEASURED = {
    .name = "measured",
    .file = "--runs",
    .why = "The runs of each build differ among themselves by enough to explain this change.",
    .summary = "run-to-run variation",
};

typedef struct {
    Account *account;
    RunSplit split;
    double scatter;
    const char *why_real; /* NULL while it passes for noise. */
    double error;         /* The standard error of its shift, if that is real on its own. */
} Varied;

typedef VEC(Varied) VariedList;

static int64_t rounded(double value)
{
    const double most = (double)(INT64_MAX / 2);
    return llround(fmax(-most, fmin(most, value)));
}

static bool is_settled(const Account *account)
{
    const Draft *draft = account->draft;
    return draft && (draft->kept_by || (draft->entry.noise && !account_open(account)));
}

static VariedList find_varied(Ledger *ledger)
{
    VariedList list = {0};
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        Account *account = &ledger->accounts[i];
        if (is_settled(account) || !group_varied(ledger->builds, account->group))
            continue;
        RunSplit split = group_split(ledger->scope, ledger->builds, account->group);
        VEC_PUSH(ledger->scope, list,
                 (Varied){account, split, .scatter = run_costs_scatter(&split.varied)});
    }
    return list;
}

/* Half of the chance is dealt out evenly, and half by scatter, where the large changes are. */
static void test_each(const VariedList *list)
{
    double scatter = 0;
    for (size_t i = 0; i < list->count; i++)
        scatter += list->items[i].scatter;
    for (size_t i = 0; scatter > 0 && i < list->count; i++) {
        Varied *varied = &list->items[i];
        double share = (1 / (double)list->count + varied->scatter / scatter) / 2;
        if (!run_costs_differ(&varied->split.varied, FALSE_ALARM / 2 * share))
            continue;
        varied->why_real = "it varied between runs, but too little to explain this";
        varied->error = run_costs_error(&varied->split.varied);
    }
}

static bool is_in_sum(const Varied *varied, double ceiling)
{
    return !varied->why_real && varied->scatter < ceiling;
}

typedef struct {
    RunCosts costs;
    size_t members;
    double loudest;
} VariedSum;

static VariedSum sum_below(Scope *scope, const VariedList *list, double ceiling)
{
    VariedSum sum = {.costs = run_costs_new(scope, list->items[0].split.varied.count)};
    for (size_t i = 0; i < list->count; i++) {
        if (!is_in_sum(&list->items[i], ceiling))
            continue;
        run_costs_add(&sum.costs, &list->items[i].split.varied);
        sum.members++;
        sum.loudest = fmax(sum.loudest, list->items[i].scatter);
    }
    return sum;
}

static void test_sums(Scope *scope, const VariedList *list)
{
    double ceiling = INFINITY;
    for (int i = 0; i < MOST_SUMS; i++) {
        VariedSum sum = sum_below(scope, list, ceiling);
        if (sum.members < 2)
            return;
        if (run_costs_differ(&sum.costs, FALSE_ALARM / 2 / MOST_SUMS)) {
            const char *why = string_format(
                scope,
                "it is one of %s functions that varied between runs, but too little to "
                "explain their change of %s together",
                COUNT(sum.members), SIGNED(rounded(run_costs_shift(&sum.costs))));
            for (size_t j = 0; j < list->count; j++)
                if (is_in_sum(&list->items[j], ceiling))
                    list->items[j].why_real = why;
            return;
        }
        ceiling = sum.loudest / QUIETER;
    }
}

/* A rule may have excused part of the change already. That is taken to be of the steady part or of
 * the varied one, whichever is nearer to it, so that nothing is excused twice. */
static int64_t noise_amount(const Varied *varied)
{
    const Account *account = varied->account;
    double steady = varied->split.steady;
    double excused = account->draft ? (double)account->draft->entry.noise : 0;
    double rest = (double)account_delta(account) - steady;
    if (excused * steady > 0 && fabs(excused - steady) < fabs(excused - rest))
        steady = fabs(excused) < fabs(steady) ? steady - excused : 0;
    return count_add_capped(account_open(account), -rounded(steady));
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
    if (account_open(account))
        VEC_PUSH(ledger->scope, account->draft->misses, why);
}

static void grant(Ledger *ledger, Account *account, int64_t amount, const char *evidence)
{
    if (!amount)
        return;
    Entry *entry = &ledger_draft(ledger, account)->entry;
    entry->noise += amount;
    VEC_PUSH(ledger->scope, entry->excuses,
             (Excuse){&MEASURED, "measured", evidence, amount, GRADE_MEASURED});
}

/* Returns the amount. */
static int64_t excuse(Ledger *ledger, const Varied *varied)
{
    int64_t amount = noise_amount(varied);
    grant(ledger, varied->account, amount, evidence_of(ledger->scope, &varied->split));
    if (varied->split.how)
        note_real(ledger, varied->account,
                  string_format(ledger->scope, "the real change is %s", varied->split.how));
    return amount;
}

static bool may_cancel(const Varied *varied, double least_error)
{
    const Draft *draft = varied->account->draft;
    return varied->error > least_error && draft && !draft->entry.noise;
}

/* Whether the real changes with at least this error go both ways, and leave a net that may be
 * chance. */
static bool do_cancel(Scope *scope, const VariedList *list, double least_error)
{
    RunCosts sum = run_costs_new(scope, list->items[0].split.varied.count);
    bool goes[2] = {false, false};
    for (size_t i = 0; i < list->count; i++) {
        if (!may_cancel(&list->items[i], least_error))
            continue;
        run_costs_add(&sum, &list->items[i].split.varied);
        goes[run_costs_shift(&list->items[i].split.varied) > 0] = true;
    }
    return goes[false] && goes[true] && !run_costs_differ(&sum, FALSE_ALARM);
}

/* Each takes a part of the net in proportion to its variance. Returns the net. */
static int64_t excuse_net(Ledger *ledger, const VariedList *list, double least_error)
{
    double variance = 0;
    int64_t net = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!may_cancel(&list->items[i], least_error))
            continue;
        variance += pow(list->items[i].error, 2);
        net = count_add_capped(net, noise_amount(&list->items[i]));
    }
    const char *evidence = string_format(
        ledger->scope,
        "noisy functions rose and fell, and the runs cannot tell their net of %s from nothing",
        SIGNED(net));
    double dealt = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!may_cancel(&list->items[i], least_error))
            continue;
        int64_t before = rounded(dealt);
        dealt += (double)net * pow(list->items[i].error, 2) / variance;
        grant(ledger, list->items[i].account, rounded(dealt) - before, evidence);
    }
    return net;
}

/* Where noisy work moved and was not paired, one function falls and another rises. Both changes are
 * real, but their noise would stay in the total. The noisiest are tried first, so that a quiet
 * function's change is not lost among them. */
static int64_t excuse_cancelled(Ledger *ledger, const VariedList *list)
{
    double least_error = 0;
    for (size_t i = 0; i < list->count; i++)
        least_error = fmax(least_error, list->items[i].error);
    for (int i = 0; i < MOST_SUMS; i++) {
        least_error /= QUIETER;
        if (do_cancel(ledger->scope, list, least_error))
            return excuse_net(ledger, list, least_error);
    }
    return 0;
}

/* Returns the resolution. */
static int64_t judge_runs(Ledger *ledger)
{
    VariedList list = find_varied(ledger);
    if (!list.count)
        return 0;
    RunCosts all = sum_below(ledger->scope, &list, INFINITY).costs;
    test_each(&list);
    test_sums(ledger->scope, &list);
    int64_t excused = excuse_cancelled(ledger, &list);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].why_real)
            note_real(ledger, list.items[i].account, list.items[i].why_real);
        else
            excused = count_add_capped(excused, excuse(ledger, &list.items[i]));
    }
    /* What was excused may have been real, and the means may be off by the margin besides. */
    return rounded(fabs((double)excused) + run_costs_margin(&all, FALSE_ALARM));
}

bool measured_apply(Ledger *ledger, Scope *keep, Result *result)
{
    const Build *sides = ledger->builds->sides;
    if (sides[BASE].run_count > 1 || sides[CANDIDATE].run_count > 1) {
        result->runs.resolution = judge_runs(ledger);
        return true;
    }
    if (sides[BASE].run_count)
        VEC_PUSH(keep, result->warnings,
                 "each side has only one run, so no noise was measured; record more runs");
    return false;
}
