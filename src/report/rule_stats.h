/* What each rule did in a history, as `rules stats` shows it. */
#ifndef SYMSIFT_REPORT_RULE_STATS_H
#define SYMSIFT_REPORT_RULE_STATS_H

#include "rules/rule.h"

typedef struct {
    const Rule *rule;
    size_t hits; /* Entries that it acted on, and comparisons in which it acted on none. */
    size_t near_misses;
    int64_t excused; /* The sum of sizes. */
} RuleTally;

typedef struct {
    size_t comparisons;
    VEC(RuleTally) tallies; /* Those that excused most first. */
    Strings never_fired;
} RuleStats;

#endif
