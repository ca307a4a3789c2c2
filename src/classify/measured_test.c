#include "classify/measured_test.h"

#include <math.h>

enum { TESTS = 3, LEAST_PAIRS = 3, BISECTIONS = 60 };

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

void run_costs_add(RunCosts *sum, const RunCosts *term)
{
    for (Side side = BASE; side < SIDES; side++)
        for (size_t run = 0; run < sum->count[side]; run++)
            sum->costs[side][run] += term->costs[side][run];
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

/* A running mean and sum of squared deviations, by Welford's method: equal values give exactly 0.
 */
typedef struct {
    double count, mean, squares;
} Moments;

static void moments_add(Moments *moments, double value)
{
    double step = value - moments->mean;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

static Moments moments_of(const RunCosts *runs, Side side)
{
    Moments moments = {0};
    for (size_t run = 0; run < runs->count[side]; run++)
        moments_add(&moments, runs->costs[side][run]);
    return moments;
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
    return moments_of(runs, side).mean;
}

double run_costs_shift(const RunCosts *runs)
{
    return run_costs_mean(runs, CANDIDATE) - run_costs_mean(runs, BASE);
}

double run_costs_scatter(const RunCosts *runs)
{
    Moments a = moments_of(runs, BASE);
    Moments b = moments_of(runs, CANDIDATE);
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
    double sum = 0;
    for (size_t power = is_odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= pow(cos(angle), 2) * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum);
}

static double standard_error(Moments a, Moments b)
{
    return sqrt((a.squares + b.squares) / (a.count + b.count - 2) * (1 / a.count + 1 / b.count));
}

static bool is_significant(double shift, double error, double freedom, double chance)
{
    return shift != 0 && (error == 0 || student_tail(shift / error, (size_t)freedom) <= chance);
}

static bool means_differ(Moments a, Moments b, double chance)
{
    return is_significant(b.mean - a.mean, standard_error(a, b), a.count + b.count - 2, chance);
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

/* `record` gives run N of both sides one layout, whose luck cancels in their difference. */
static bool pairs_differ(const RunCosts *runs, double chance)
{
    if (runs->count[BASE] != runs->count[CANDIDATE] || runs->count[BASE] < LEAST_PAIRS)
        return false;
    Moments steps = {0};
    double lead = 0;
    for (size_t run = 0; run < runs->count[BASE]; run++) {
        moments_add(&steps, runs->costs[CANDIDATE][run] - runs->costs[BASE][run]);
        lead += ORDER(runs->costs[CANDIDATE][run], runs->costs[BASE][run]);
    }
    double error = sqrt(steps.squares / (steps.count - 1) / steps.count);
    return fabs(lead) == steps.count && is_significant(steps.mean, error, steps.count - 1, chance);
}

/* Logarithms show a cost that grew manyfold, and whose spread grew with it. */
bool run_costs_differ(const RunCosts *runs, double chance)
{
    double each = chance / TESTS;
    bool is_shifted = means_differ(moments_of(runs, BASE), moments_of(runs, CANDIDATE), each) ||
                      means_differ(moments_of_logarithms(runs, BASE),
                                   moments_of_logarithms(runs, CANDIDATE), each);
    return (is_shifted && ranks_differ(runs)) || pairs_differ(runs, each);
}

double run_costs_error(const RunCosts *runs)
{
    return standard_error(moments_of(runs, BASE), moments_of(runs, CANDIDATE));
}

double run_costs_margin(const RunCosts *runs, double chance)
{
    size_t freedom = runs->count[BASE] + runs->count[CANDIDATE] - 2;
    double low = 0;
    double high = 1 / chance; /* Enough even for one degree of freedom. */
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > chance ? &low : &high) = middle;
    }
    return high * run_costs_error(runs);
}
