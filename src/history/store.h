/* What is remembered of a history, once each result has been freed: for each scenario and event a
 * track, with its sums, its largest steps and the functions that changed in it.
 *
 * A track takes a fixed amount for each such function, however long the history. A plain batch
 * keeps no tracks, and only a page or derived thresholds keep a point for each comparison. */
#ifndef SYMSIFT_HISTORY_STORE_H
#define SYMSIFT_HISTORY_STORE_H

#include "history/tracker.h"

/* Where a comparison stands in a history. */
typedef struct {
    size_t index;         /* From 0: of its commit in a series, and else of the comparison. */
    const char *scenario; /* "" if the inputs name none. */
    const char *track;    /* The same for all of a scenario's comparisons, even if it is renamed. */
    /* These two are NULL outside a series. Unlike the others, they outlive the comparison. */
    const char *commit;
    const char *base_commit;
    size_t commit_count;
    bool skips_commits; /* Between those two lie others, with no good run of the scenario. */
} HistoryPlace;

/* What a step, or one comparison, is called. */
typedef struct {
    size_t index;
    const char *name;  /* Its commit, or else its id. */
    const char *since; /* The commit that it was compared with, unless that is the one before. */
} StepLabel;

enum { LARGE_STEPS_KEPT = 5 };

#define NO_POINT SIZE_MAX

typedef struct {
    StepLabel label;
    int64_t amount;
    const char *cause; /* In a track's own list: the key of the step's main finding, if any. */
    size_t point;      /* Likewise: its place among the track's points, or NO_POINT. */
} LargeStep;

typedef struct {
    LargeStep items[LARGE_STEPS_KEPT]; /* By size; the earlier of equal ones first. */
    size_t kept;
    size_t count; /* Of all steps with a change. */
} LargeSteps;

/* How often a cost went each way, in comparisons whose runs ended well. */
typedef struct {
    size_t rises, falls;
} Swings;

/* A function's findings in one track. */
typedef struct {
    const TrackedFunction *function;
    int64_t real;
    int64_t in_step; /* Of the comparison in hand. */
    LargeSteps steps;
    Swings swings;
} FunctionTotal;

/* One comparison of a track. The figures are 0 unless it was compared. */
typedef struct {
    StepLabel label;
    Status status;
    bool is_doubtful; /* A run looks as if it crashed. */
    int64_t raw, judged;
    int64_t margin; /* Half the interval that several runs a side leave; else 0. */
    MaybeCount base_total, drift;
    const Swings *leader; /* Of what changed most, if functions are kept and anything did. */
    const struct StepSummary *summary;
} Point;

/* One scenario, in one event. */
typedef struct Track {
    const char *scenario; /* Its latest name, or "". */
    const char *event;    /* NULL while none of its steps was compared. */
    const char *first_commit, *last_commit;
    MaybeCount first_total; /* What percentages are of. */
    /* Sums over the steps. At the end of a series, `judged` and `unlisted` become those of its
     * first run against its last: the drift. */
    int64_t judged, stepwise, raw, unlisted;
    size_t step_count; /* Of those that were compared. */
    LargeSteps steps;
    GateVerdict verdict;   /* Of the drift's own gate... */
    Strings drift_remarks; /* ...and why it failed or is undecided. */
    bool has_failed_step;  /* Any other gate, at any step. */
    Table functions;       /* Of FunctionTotal. */
    Swings unlisted_swings;
    Tracker tracker; /* In a series. */
    VEC(Point) points;
    struct Track *next; /* The scenario's next event. */
} Track;

typedef VEC(Track *) Tracks;

typedef struct {
    bool is_series;
    bool keeps_points;
    bool keeps_functions; /* A series does in any case. */
    const char *follow;   /* A function whose changes to keep; may be NULL. */
    /* Gives each point its summary, from the result in that event; may be NULL. */
    const struct StepSummary *(*summarise)(Scope *keep, const HistoryPlace *place,
                                           const Result *result);
} HistoryNeeds;

typedef struct {
    Scope *scope;
    HistoryNeeds needs;
    size_t step_count;
    size_t judged_count; /* Steps that were compared, or could not be read. */
    /* The rest is empty in a plain batch. */
    Table scenarios; /* Each leads to its first track. */
    Tracks tracks;   /* In the order that they began. */
    const char *first_event;
    bool has_several_events;
    StepLabel first, last; /* The ends of a chart's axis. */
    size_t index_count;
    Tracker tracker; /* Outside a series, where a rename in one scenario holds for all. */
    struct Follower *follower;
} History;

History *history_new(Scope *scope, HistoryNeeds needs);
/* Takes the next comparison, in all of its events, and in a series sets their `drift`. At a
 * scenario's last commit, `ends` is the comparison of its first run with its last,
 * whose gate is added to the result's, in the result's `scope`. Otherwise it is NULL. */
void history_add(Scope *scope, History *history, const HistoryPlace *place, Result *result,
                 const Result *ends);

/* If no scenario came twice, as in a folder of stored reports: a track for each event, with the
 * points of all. Otherwise none. */
Tracks history_mixed_tracks(Scope *scope, const History *history);

/* A pass may have left doubts, which do not count while no gate is on. */
static inline void gate_turn_on(Gate *gate)
{
    gate->doubts.count = gate->is_on ? gate->doubts.count : 0;
    gate->is_on = true;
}

/* ---- follow.c: one function's changes, under every name that it has had ---- */

typedef struct {
    StepLabel label;
    const Track *track;
    const char *id;
    const char *name;
    const char *base_name; /* NULL if it was not renamed here. */
    int64_t delta, real, noise;
} FollowedChange;

typedef VEC(const FollowedChange *) FollowedChanges;

/* One function, in one track. Where it has no change, it stayed as it was. */
typedef struct {
    const Track *track;
    const char *first_name;
    const char *file; /* NULL unless it is needed to tell namesakes apart. */
    FollowedChanges changes;
    int64_t real; /* The sum. */
} FollowedFunction;

typedef struct {
    FollowedChanges changes;           /* In the history's order. */
    VEC(FollowedFunction *) functions; /* Likewise, by their first changes. */
} Followed;

/* The query is a name as spelled, normalised or shortened or, if none is, a part of one. */
struct Follower *follower_new(Scope *scope, const char *query);
void follower_add(struct Follower *follower, const Track *track, StepLabel label,
                  const Result *result, TrackedFunction *const *of_entries);
const Followed *follower_finish(struct Follower *follower);

/* ---- derive_thresholds.c ---- */

/* Writes a thresholds file from a history that kept its points and functions. Returns a warning if
 * some scenario had too little history, and else NULL. */
const char *thresholds_derive(Text *out, const History *history);

#endif
