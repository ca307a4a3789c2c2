/* What the `rules` commands show. */
#ifndef SYMSIFT_REPORT_RULE_REPORTS_H
#define SYMSIFT_REPORT_RULE_REPORTS_H

#include "report/document.h"
#include "rules/rule.h"

typedef struct {
    const Rule *rule;
    size_t hits; /* Entries that it acted on, and comparisons in which it acted on none. */
    size_t near_misses;
    int64_t excused; /* The sum of sizes. */
} RuleTally;

/* What each rule did in a history. */
typedef struct {
    size_t comparisons;
    VEC(RuleTally) tallies; /* Those that excused most first. */
    Strings never_fired;    /* The user's own. Most built-in rules are for other programs. */
} RuleStats;

void report_rule_stats(Document *document, const RuleStats *stats);
/* Adds a line to what `rules list` shows. */
void report_listed_rule(Document *document, const Rule *rule);

#endif
