/* rules stats */
#include "authoring/stats.h"
#include "cli/commands.h"
#include "render/rules_json.h"

static void finish(void *counter, Task *task)
{
    rule_counter_add(counter, task->result);
}

void command_stats(Session *session)
{
    RuleCounter *counter = rule_counter_new(session->scope, session->settings.rules);
    walk_history(session, (BatchReader){counter, NULL, finish});
    const RuleStats *stats = rule_counter_finish(counter);
    const Format *format = session->options.format;
    if (format->is_json) {
        render_rule_stats_json(&session->out, stats, session->settings.rules->digest);
        return;
    }
    Document *document = format_new_document(session->scope, format, &session->style);
    report_rule_stats(document, stats);
    format->write_document(&session->out, document, &session->style);
}
