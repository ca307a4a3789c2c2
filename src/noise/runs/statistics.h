/* One cost over several runs, and whether the two builds differ in it by more than chance. */
#ifndef SYMSIFT_NOISE_RUNS_STATISTICS_H
#define SYMSIFT_NOISE_RUNS_STATISTICS_H

#include "model/profile.h"

/* One cost in each run of each side. Each side has a run, and one has at least two. */
typedef struct {
    double *costs[SIDES];
    size_t count[SIDES];
} RunCosts;

typedef struct {
    double least, most;
} CostRange;

typedef struct {
    double count, mean;
    double squares; /* The sum of the squared deviations from the mean. */
} Moments;

/* 0 for a single value. */
double moments_variance(Moments moments);
/* The standard error of the difference of two means, if both vary alike. */
double moments_pooled_error(Moments a, Moments b);

/* Whether neither side varied, or next to nothing beside the gap between them. */
bool ranges_are_steady(CostRange base, CostRange candidate);

RunCosts run_costs_new(Scope *scope, const size_t count[SIDES]);
/* Only the runs that both sides have. */
RunCosts run_costs_paired(const RunCosts *runs);
Moments run_costs_moments(const RunCosts *runs, Side side);
/* Of the candidate's run N less the base's. */
Moments run_costs_steps(const RunCosts *runs);
double run_costs_mean(const RunCosts *runs, Side side);
/* The candidate's mean, less the base's. */
double run_costs_shift(const RunCosts *runs);
CostRange run_costs_range(const RunCosts *runs, Side side);
/* The standard deviation of all runs together. It does not depend on which run is on which side, so
 * choosing tests by it does not bias them. */
double run_costs_scatter(const RunCosts *runs);

/* If the builds are alike, this is true with at most the given chance. */
bool run_costs_differ(const RunCosts *runs, double chance);

/* The chance that Student's t is at least this far from 0. */
double student_tail(double t, size_t freedom);

#endif
