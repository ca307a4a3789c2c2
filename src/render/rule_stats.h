/* What `rules stats` prints. */
#ifndef SYMSIFT_RENDER_RULE_STATS_H
#define SYMSIFT_RENDER_RULE_STATS_H

#include "render/render.h"
#include "report/rule_stats.h"

void render_rule_stats_text(Text *out, const RuleStats *stats, const Style *style);
void render_rule_stats_json(Text *out, const RuleStats *stats, const char *rules_digest);

#endif
