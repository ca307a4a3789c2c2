/* How much each function varies over several runs of one build, for one scenario and event. */
#ifndef SYMSIFT_AUTHORING_RERUNS_H
#define SYMSIFT_AUTHORING_RERUNS_H

#include "model/request.h"
#include "rules/ruleset.h"

typedef struct {
    int64_t least, most;
} CountRange;

static inline int64_t range_spread(CountRange range)
{
    return count_add_capped(range.most, -range.least);
}

typedef struct {
    const char *name;
    const char *file; /* These two are "" unless the name alone is ambiguous. */
    const char *object;
    CountRange cost, calls;
} Variation;

typedef struct {
    const char *scenario; /* NULL if it has no name. */
    const char *event;
    size_t runs;
    Strings commands;
    bool has_graph;
    VEC(Variation) varying; /* Of functions that every run has; the widest first. */
    int64_t total_spread;   /* Of their sum. */
    const char *doubt;      /* Why the runs do not look like one build, or NULL. */
} Reruns;

/* Reads one run at a time. `event` is NULL for the default. */
const Reruns *reruns_read(Scope *scope, const RuleSet *rules, const RunPaths *runs,
                          const char *scenario, const char *event);

#endif
