/* What several runs a side show of a change. docs/verdicts.md explains the method. */
#ifndef SYMSIFT_MODEL_RUNS_H
#define SYMSIFT_MODEL_RUNS_H

#include "model/profile.h"

/* The most runs that `record` makes. A wanted number above it means only "more than that". */
enum { RUNS_MOST_WANTED = 1000 };

/* Where a true change lies. */
typedef struct {
    int64_t low, high;
    double deviation; /* The standard error of the change, if each side had only one run. */
} Interval;

/* A function whose change is not known exactly. */
typedef struct {
    const char *key;
    Interval change;
} Unsteady;

typedef struct {
    size_t count[SIDES];    /* Both 0 without --runs. */
    bool has_interval;      /* A side has several runs, so noise was measured. */
    Interval change;        /* Of the judged change, which lies within it. */
    VEC(Unsteady) unsteady; /* The one that varies most comes first. */
    double error_rate;      /* The chance that each end of an interval is wrong. */
    size_t wanted;          /* About how many runs a side would decide the gate; 0 if these do. */
} RunsSummary;

#endif
