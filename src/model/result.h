/* The verdict on one comparison. A result owns all that it points to, except citations, so the
 * profiles can be freed while it lives. */
#ifndef SYMSIFT_MODEL_RESULT_H
#define SYMSIFT_MODEL_RESULT_H

#include "model/cluster.h"
#include "model/runs.h"

/* The version of the JSON form of a result. */
#define RESULT_SCHEMA 1

typedef struct {
    const char *path;
    const char *format;
    MaybeCount total;
    int64_t listed;
} InputSummary;

typedef struct {
    MaybeCount side[SIDES];
    int64_t delta, real, noise, unlisted, slower, faster, renamed;
    int64_t presumed; /* Part of the noise. */
} Totals;

typedef struct {
    bool is_on;
    Limit above;     /* The limit that the judged cost was held to, if any. */
    Strings reasons; /* Why it failed: what was shown to be wrong. */
    Strings doubts;  /* Why it is undecided: what could not be shown. Any pass may add one. */
    bool allows_undecided;
    bool is_over;       /* The judged cost is above that limit, which is then the first reason. */
    bool follows_clock; /* The clock chose how much work each side did, so no cost can fail it. */
} Gate;

typedef enum { GATE_OFF, GATE_PASSED, GATE_UNDECIDED, GATE_FAILED } GateVerdict;

typedef enum { STATUS_COMPARED, STATUS_NEW, STATUS_MISSING, STATUS_ERROR } Status;

/* One of several functions that have one name, in different files. */
typedef struct {
    const char *name, *file;
} Namesake;

typedef VEC(Namesake) Namesakes;

typedef struct {
    const char *id; /* NULL outside a suite or a batch. */
    Status status;
    const char *error;
    const char *meta; /* JSON to echo, or NULL. */
    const char *rules_digest;
    const char *event;
    VEC(InputSummary) inputs;
    Totals totals;
    MaybeCount base_total; /* What percentages are of. */
    VEC(Entry) entries;
    Strings warnings;
    Strings suspicions; /* The warnings that also fail a gate. */
    Gate gate;
    Findings findings; /* By the size of `real`. They add up to the real change. */
    Clusters clusters; /* The same. Each finding is in one. */
    Frames frames;     /* Only on request. */
    RunsSummary runs;
    MaybeCount drift;           /* In a series: the judged change since its first commit. */
    const char *base_id;        /* The scenario's name in the base, if that was another. */
    Namesakes namesakes[SIDES]; /* Changed or not. Those of one name are neighbours. */
    Citations fired;            /* Rules that acted, though no entry need cite them. */
    size_t later_events;        /* A comparison is an array of results, one for each event. */
} Result;

#define FOR_EACH_EVENT(event, first)                                                               \
    for (__typeof__ (&*(first))(event) = (first); (event) <= (first) + (first)->later_events;      \
         (event)++)

typedef VEC(const Result *) Results;

/* What a gate judges: everything that is not explained. */
int64_t result_judged(const Result *result);
/* Where the true change lies. With one run a side, both ends are the judged change. */
Interval result_interval(const Result *result);
/* 1 if that is all above 0, -1 if it is all below, and otherwise 0. */
int result_direction(const Result *result);
/* How far the true change may be from the judged one. */
int64_t result_resolution(const Result *result);
/* A reason outweighs a doubt, and a doubt counts only while a gate is on. */
GateVerdict result_gate_verdict(const Result *result);
/* Whether the gate stops the merge: it failed, or is undecided and that is not allowed. */
bool result_failed_gate(const Result *result);
/* The gate's reasons if it failed, its doubts if it is undecided, and otherwise nothing. */
Strings result_gate_remarks(const Result *result);
/* The largest cluster in the direction of the judged cost, or among the slower ones if that is 0;
 * or NULL. Every format leads with it. */
const Cluster *result_leading_cluster(const Result *result);
/* That cluster's lead, or NULL. */
const Finding *result_cause(const Result *result);
/* Whether more runs would decide the gate or, with none, the resolution is worse than 0.25%. */
bool result_needs_runs(const Result *result);
/* The warnings that are not also reasons why the gate failed. */
Strings result_other_warnings(Scope *scope, const Result *result);
/* "slower", "faster" or "unchanged" for this judged cost. */
const char *direction_word(int64_t judged);
/* "passed", "undecided", "failed" or "none set". */
const char *gate_verdict_word(GateVerdict verdict);
const char *status_word(Status status);

#endif
