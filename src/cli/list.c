/* rules list */
#include "cli/commands.h"
#include "render/json.h"
#include "report/rule_reports.h"
#include "rules/parse.h"

static void json_add_rule(Text *out, const Rule *rule, bool is_builtin)
{
    json_open_citation(out, NULL, &rule->citation);
    json_add_text(out, "kind", rule_kind_word(rule->kind));
    json_add_bool(out, "builtin", is_builtin);
    json_add_text(out, "why", rule->citation.why);
    if (rule->replaced) {
        json_open_citation(out, "replaces", &rule->replaced->citation);
        json_close(out, '}');
    } else {
        json_add_null(out, "replaces");
    }
    json_close(out, '}');
}

void command_list(Session *session)
{
    const RuleSet *set = session->settings.rules;
    if (session->options.operands.count)
        scope_fail(session->scope, "'rules list' takes no operands; add rule files with --rules");
    const Format *format = session->options.format;
    Document *document = format_new_document(session->scope, format, &session->style);
    bool is_json = format->is_json;
    if (is_json) {
        json_begin_document(&session->out, set->digest);
        json_open(&session->out, "rules", '[');
    }
    for (size_t i = 0; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        if (rule->is_in_force && is_json)
            json_add_rule(&session->out, rule, i < session->builtin_rules);
        else if (rule->is_in_force)
            report_listed_rule(document, rule, i < session->builtin_rules);
    }
    if (is_json) {
        json_close(&session->out, ']');
        json_end_document(&session->out);
    } else {
        format->write_document(&session->out, document, &session->style);
    }
}
