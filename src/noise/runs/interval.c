/* There are two ways to take the interval. Over the differences between runs N, the luck that
 * `record` gives both sides cancels. Over each side's runs apart, there are twice the degrees of
 * freedom, which is better where luck is not shared. Both hold for any independent runs. The
 * narrower is taken, so each may be wrong only half as often as the result. */
#include "noise/runs/interval.h"

#include <math.h>

#include "model/runs.h"

enum { WAYS = 2, BISECTIONS = 50, LEAST_PAIRS_OF_MORE = 3, SHARED_LUCK_RATIO = 20 };

/* The number of standard errors that Student's t exceeds with one way's part of the error rate. */
static double errors_for(double error_rate, size_t freedom)
{
    double both_tails = 2 * error_rate / WAYS;
    double low = 0;
    double high = 1 / both_tails; /* Enough even for one degree of freedom. */
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > both_tails ? &low : &high) = middle;
    }
    return high;
}

/* Welch's degrees of freedom, which fall to those of one side if only that side varies. A lone run
 * is taken to vary as the other side's do. */
static size_t freedom_apart(Moments a, Moments b)
{
    if (a.count < 2 || b.count < 2)
        return (size_t)(a.count + b.count - 2);
    double of_a = moments_variance(a) / a.count;
    double of_b = moments_variance(b) / b.count;
    double freedom =
        pow(of_a + of_b, 2) / (pow(of_a, 2) / (a.count - 1) + pow(of_b, 2) / (b.count - 1));
    return (size_t)(freedom + 1e-9); /* A whole number may have come out a hair short. */
}

/* A side with few runs may look quiet by luck, so the error is never less than the pooled one. */
static Estimate estimate_apart(const RunCosts *runs, double error_rate)
{
    Moments a = run_costs_moments(runs, BASE);
    Moments b = run_costs_moments(runs, CANDIDATE);
    double error = fmax(moments_pooled_error(a, b),
                        sqrt(moments_variance(a) / a.count + moments_variance(b) / b.count));
    if (error == 0)
        return (Estimate){0};
    return (Estimate){.margin = error * errors_for(error_rate, freedom_apart(a, b)),
                      .deviation = error * sqrt(2 / (1 / a.count + 1 / b.count))};
}

double run_costs_surplus(const RunCosts *runs)
{
    RunCosts pairs = run_costs_paired(runs);
    return run_costs_shift(runs) - run_costs_shift(&pairs);
}

/* A few pairs may agree by chance, while the runs left over show that the cost varies. So those
 * are set aside only if the pairs vary too, and plainly together. */
static bool pairs_stand_for_all(const RunCosts *runs, Moments steps)
{
    if (runs->count[BASE] == runs->count[CANDIDATE])
        return true;
    RunCosts pairs = run_costs_paired(runs);
    return steps.count >= LEAST_PAIRS_OF_MORE &&
           SHARED_LUCK_RATIO * sqrt(steps.squares) <
               sqrt(fmin(run_costs_moments(&pairs, BASE).squares,
                         run_costs_moments(&pairs, CANDIDATE).squares));
}

Estimate estimate_of(const RunCosts *runs, double error_rate)
{
    Estimate apart = estimate_apart(runs, error_rate);
    Moments steps = run_costs_steps(runs);
    if (!pairs_stand_for_all(runs, steps))
        return apart;
    double deviation = sqrt(moments_variance(steps));
    double margin = deviation / sqrt(steps.count) * errors_for(error_rate, (size_t)steps.count - 1);
    return margin < apart.margin ? (Estimate){run_costs_surplus(runs), margin, deviation, true}
                                 : apart;
}

/* The deviation is itself a rough figure, so only round numbers are tried. */
static size_t next_round_number(size_t count)
{
    size_t step = count < 10 ? 1 : count < 50 ? 5 : count < 100 ? 10 : count < 500 ? 50 : 100;
    return (count / step + 1) * step;
}

size_t runs_for_margin(double deviation, double distance, double error_rate, size_t made)
{
    size_t count = next_round_number(made);
    while (count <= RUNS_MOST_WANTED &&
           deviation / sqrt((double)count) * errors_for(error_rate, count - 1) > distance)
        count = next_round_number(count);
    return count;
}
