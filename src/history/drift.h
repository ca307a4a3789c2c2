/* Drift: each scenario's judged change over a whole series, and the commits and functions that
 * make it up. It keeps a fixed amount for each function that changed, however long the series. */
#ifndef SYMSIFT_HISTORY_DRIFT_H
#define SYMSIFT_HISTORY_DRIFT_H

#include "history/place.h"

enum { DRIFT_COMMITS_KEPT = 5 };

typedef struct {
    const char *commit;
    const char *since; /* The commit that it was compared with, unless that is the one before. */
    int64_t amount;
    const char *cause; /* For a scenario: the title of the step's main finding, if any. */
} DriftStep;

typedef struct {
    DriftStep largest[DRIFT_COMMITS_KEPT]; /* By size; the earlier of equal ones first. */
    size_t kept;
    size_t count; /* Of all steps with a change. */
} DriftSteps;

/* A function's findings, under every name that it has had since it first changed. */
typedef struct DriftFunction {
    const char *name, *key, *file; /* The latest. */
    const char *first_key;
    int64_t amount;
    DriftSteps steps;
    const char *title;              /* Such as "parse, was read"; set by drift_functions(). */
    struct DriftFunction *namesake; /* The next with the same key, in another file. */
} DriftFunction;

typedef VEC(DriftFunction *) DriftFunctions;

/* Of one scenario, in one event. */
typedef struct {
    const char *scenario; /* Its latest name, or "". */
    const char *event;
    const char *unit;
    const char *first_commit, *last_commit;
    MaybeCount first_total; /* What percentages are of. */
    int64_t judged, raw, unlisted;
    size_t step_count;
    DriftSteps steps;
    int64_t stepwise;    /* The sum of the steps' judged changes. */
    GateVerdict verdict; /* Of the drift's own gate. */
    Table by_key;
    DriftFunctions functions;
} Drift;

/* Start one as `Drifts drifts = {.by_track.scope = scope}`. */
typedef struct {
    Table by_track;
    VEC(Drift *) list;
    bool has_several_events;
} Drifts;

/* Adds one event's step, and returns its scenario's drift so far. */
Drift *drifts_add(Drifts *drifts, const HistoryPlace *place, const Result *result);
/* Ends the drift with `ends`, the comparison of its first run with its last. Noise is bounded for
 * each comparison, so steps may excuse piece by piece what is far too much for noise. The gate of
 * `ends`, if it is on, is added to that of `last`, the scenario's last step. */
void drift_close(Scope *scope, Drift *drift, const Result *ends, Result *last);
/* Puts those that failed first, then those that rose most. */
void drifts_rank(Drifts *drifts);

/* The functions that grew (direction 1) or shrank (-1), largest first: at most `most`, and with
 * `folds` none that is tiny beside the largest change. `total` is set to how many there are. */
DriftFunctions drift_functions(Scope *scope, const Drift *drift, int direction, size_t most,
                               bool folds, size_t *total);
/* Its scenario, with the event if the series has several. */
const char *drift_title(Scope *scope, const Drifts *drifts, const Drift *drift);
/* How many of the kept steps are worth naming. */
size_t drift_steps_shown(const DriftSteps *steps, bool shows_all);
/* "+900 instructions from v1 to v9, in 8 steps. The raw change is +1,200." */
const char *drift_span_words(Scope *scope, const Drift *drift);
/* "v3", or "v1..v3" if the change may be that of a commit between; then its cause, if any. */
const char *drift_step_words(Scope *scope, const DriftStep *step);
/* "+900 in v3, +100 in v7, and 2 more commits" */
const char *drift_steps_words(Scope *scope, const DriftSteps *steps, bool shows_all);

#endif
