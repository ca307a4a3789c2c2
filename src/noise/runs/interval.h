/* How far the true change of a cost may lie from the difference of its means. */
#ifndef SYMSIFT_NOISE_RUNS_INTERVAL_H
#define SYMSIFT_NOISE_RUNS_INTERVAL_H

#include "noise/runs/statistics.h"

typedef struct {
    /* The part of the difference of the means that comes of runs which one side lacks. */
    double surplus;
    double margin;    /* The true change is within this of the rest. */
    double deviation; /* As in Interval. */
    bool is_paired;   /* It was taken over the differences between runs N. */
} Estimate;

/* Each end is wrong with at most the chance `error_rate`. */
Estimate estimate_of(const RunCosts *runs, double error_rate);
/* The surplus that a paired estimate would have. */
double run_costs_surplus(const RunCosts *runs);
/* About how many runs a side, above `made`, would bring the margin down to `distance`. */
size_t runs_for_margin(double deviation, double distance, double error_rate, size_t made);

#endif
