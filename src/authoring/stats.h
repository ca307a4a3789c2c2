/* Counts what each rule does in a history. */
#ifndef SYMSIFT_AUTHORING_STATS_H
#define SYMSIFT_AUTHORING_STATS_H

#include "model/result.h"
#include "report/rule_reports.h"
#include "rules/ruleset.h"

typedef struct RuleCounter RuleCounter;

RuleCounter *rule_counter_new(Scope *scope, const RuleSet *rules);
void rule_counter_add(RuleCounter *counter, const Result *result);
const RuleStats *rule_counter_finish(RuleCounter *counter);

#endif
