#include "noise/runs/statistics.h"

#include <math.h>

enum { TESTS = 3, LEAST_PAIRS = 3 };

/* Even with three runs a side, normal noise leaves a gap of this many ranges only about once in
 * a million times. */
enum { STEADY_GAP = 20 };

/* Mann and Whitney's z for six runs a side is 2.88 if the sides do not overlap, and 2.72 if two
 * runs change places. */
static const double LEAST_RANK_SCORE = 2.8;

RunCosts run_costs_new(Scope *scope, const size_t count[SIDES])
{
    double *costs = NEW(scope, double, count[BASE] + count[CANDIDATE]);
    return (RunCosts){{costs, costs + count[BASE]}, {count[BASE], count[CANDIDATE]}};
}

CostRange run_costs_range(const RunCosts *runs, Side side)
{
    CostRange range = {INFINITY, -INFINITY};
    for (size_t run = 0; run < runs->count[side]; run++)
        range = (CostRange){fmin(range.least, runs->costs[side][run]),
                            fmax(range.most, runs->costs[side][run])};
    return range;
}

bool ranges_are_steady(CostRange base, CostRange candidate)
{
    double gap = fmax(base.least - candidate.most, candidate.least - base.most);
    return gap >= STEADY_GAP * fmax(base.most - base.least, candidate.most - candidate.least);
}

/* Welford's method, by which equal values give exactly 0. */
static void moments_add(Moments *moments, double value)
{
    double step = value - moments->mean;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

double moments_variance(Moments moments)
{
    return moments.count > 1 ? moments.squares / (moments.count - 1) : 0;
}

Moments run_costs_moments(const RunCosts *runs, Side side)
{
    Moments moments = {0};
    for (size_t run = 0; run < runs->count[side]; run++)
        moments_add(&moments, runs->costs[side][run]);
    return moments;
}

RunCosts run_costs_paired(const RunCosts *runs)
{
    size_t count = runs->count[runs->count[BASE] < runs->count[CANDIDATE] ? BASE : CANDIDATE];
    return (RunCosts){{runs->costs[BASE], runs->costs[CANDIDATE]}, {count, count}};
}

Moments run_costs_steps(const RunCosts *runs)
{
    Moments steps = {0};
    for (size_t run = 0; run < run_costs_paired(runs).count[BASE]; run++)
        moments_add(&steps, runs->costs[CANDIDATE][run] - runs->costs[BASE][run]);
    return steps;
}

/* Taken from the least cost of either side, so that large costs keep their small differences. */
static Moments moments_of_logarithms(const RunCosts *runs, Side side)
{
    double least = fmin(run_costs_range(runs, BASE).least, run_costs_range(runs, CANDIDATE).least);
    Moments moments = {0};
    for (size_t run = 0; run < runs->count[side]; run++)
        moments_add(&moments, log1p((runs->costs[side][run] - least) / (fabs(least) + 1)));
    return moments;
}

double run_costs_mean(const RunCosts *runs, Side side)
{
    return run_costs_moments(runs, side).mean;
}

double run_costs_shift(const RunCosts *runs)
{
    return run_costs_mean(runs, CANDIDATE) - run_costs_mean(runs, BASE);
}

double run_costs_scatter(const RunCosts *runs)
{
    Moments a = run_costs_moments(runs, BASE);
    Moments b = run_costs_moments(runs, CANDIDATE);
    double count = a.count + b.count;
    double between = pow(b.mean - a.mean, 2) * (a.count * b.count) / count;
    return sqrt((a.squares + b.squares + between) / (count - 1));
}

/* For whole degrees of freedom the distribution is a finite series in the cosine of an angle. */
double student_tail(double t, size_t freedom)
{
    double angle = atan(fabs(t) / sqrt((double)freedom));
    bool is_odd = freedom % 2;
    double term = is_odd ? cos(angle) : 1;
    double cosine_squared = pow(cos(angle), 2);
    double sum = 0;
    for (size_t power = is_odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine_squared * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum);
}

double moments_pooled_error(Moments a, Moments b)
{
    return sqrt((a.squares + b.squares) / (a.count + b.count - 2) * (1 / a.count + 1 / b.count));
}

static bool is_significant(double shift, double error, double freedom, double chance)
{
    return shift != 0 && (error == 0 || student_tail(shift / error, (size_t)freedom) <= chance);
}

static bool means_differ(Moments a, Moments b, double chance)
{
    return is_significant(b.mean - a.mean, moments_pooled_error(a, b), a.count + b.count - 2,
                          chance);
}

/* Costs often take two or three values, and Student's test then errs far more often than it says.
 * Ranks assume nothing. With few runs, the most that they can show is that the sides do not
 * overlap. */
static bool ranks_differ(const RunCosts *runs)
{
    double lead = 0;
    for (size_t i = 0; i < runs->count[BASE]; i++)
        for (size_t j = 0; j < runs->count[CANDIDATE]; j++)
            lead += ORDER(runs->costs[CANDIDATE][j], runs->costs[BASE][i]);
    double pairs = (double)(runs->count[BASE] * runs->count[CANDIDATE]);
    double deviation = sqrt(pairs * (double)(runs->count[BASE] + runs->count[CANDIDATE] + 1) / 3);
    return fabs(lead) >= fmin(pairs, LEAST_RANK_SCORE * deviation);
}

/* `record` gives run N of both sides the same luck, which cancels in their difference. */
static bool pairs_differ(const RunCosts *runs, double chance)
{
    Moments steps = run_costs_steps(runs);
    if (steps.count < LEAST_PAIRS)
        return false;
    double lead = 0;
    for (size_t run = 0; run < (size_t)steps.count; run++)
        lead += ORDER(runs->costs[CANDIDATE][run], runs->costs[BASE][run]);
    double error = sqrt(moments_variance(steps) / steps.count);
    return fabs(lead) == steps.count && is_significant(steps.mean, error, steps.count - 1, chance);
}

/* Logarithms show a cost that grew manyfold, and whose spread grew with it. */
bool run_costs_differ(const RunCosts *runs, double chance)
{
    double each = chance / TESTS;
    bool is_shifted =
        means_differ(run_costs_moments(runs, BASE), run_costs_moments(runs, CANDIDATE), each) ||
        means_differ(moments_of_logarithms(runs, BASE), moments_of_logarithms(runs, CANDIDATE),
                     each);
    return (is_shifted && ranks_differ(runs)) || pairs_differ(runs, each);
}
