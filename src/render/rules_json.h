/* What the `rules` commands print as JSON. */
#ifndef SYMSIFT_RENDER_RULES_JSON_H
#define SYMSIFT_RENDER_RULES_JSON_H

#include "model/explanation.h"
#include "model/result.h"
#include "report/rule_reports.h"
#include "report/suggestions.h"

void render_explanation_json(Text *out, const Explanation *explanation, const Builds *builds,
                             const Result *result);
void render_rule_stats_json(Text *out, const RuleStats *stats, const char *rules_digest);
void render_suggestions_json(Text *out, const Suggestions *suggestions, const char *rules_digest);

#endif
