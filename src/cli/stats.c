/* rules stats */
#include "authoring/stats.h"
#include "cli/commands.h"
#include "render/rule_stats.h"

static void finish(void *counter, Task *task)
{
    rule_counter_add(counter, task->result);
}

void command_stats(Session *session)
{
    RuleCounter *counter = rule_counter_new(session->scope, session->settings.rules);
    walk_history(session, (BatchReader){counter, NULL, finish});
    const RuleStats *stats = rule_counter_finish(counter);
    if (session->options.format == FORMAT_JSON)
        render_rule_stats_json(&session->out, stats, session->settings.rules->digest);
    else
        render_rule_stats_text(&session->out, stats, &session->style);
}
