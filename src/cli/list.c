/* rules list */
#include "cli/commands.h"
#include "render/json.h"
#include "render/terminal.h"
#include "rules/parse.h"

static json_t *json_rule(const Rule *rule, bool is_builtin)
{
    json_t *object = json_citation(&rule->citation);
    json_put(object, "kind", json_text(rule_kind_word(rule->kind)));
    json_put(object, "builtin", json_boolean(is_builtin));
    json_put(object, "why", json_text(rule->citation.why));
    json_put(object, "replaces",
             rule->replaced ? json_citation(&rule->replaced->citation) : json_null());
    return object;
}

static void write_rule(Pen *pen, const Rule *rule, bool is_builtin)
{
    pen_write(pen, INK_DIM, rule_kind_word(rule->kind));
    pen_tab(pen, 10, 1);
    pen_write(pen, INK_BOLD, rule->citation.name);
    pen_tab(pen, 36, 2);
    pen_say(pen, 0, INK_PLAIN, "%s:%zu%s", rule->citation.file, rule->citation.line,
            is_builtin ? " (built in)" : "");
    for (const Rule *old = rule->replaced; old; old = old->replaced)
        pen_say(pen, 12, INK_YELLOW, "replaces %s:%zu", old->citation.file, old->citation.line);
    for (size_t i = 0; pen->style->shows_all && i < rule->lines.count; i++)
        pen_say(pen, 12, INK_DIM, "%s %s", rule->lines.items[i].keyword,
                rule->lines.items[i].value);
}

void command_list(Session *session)
{
    const RuleSet *set = session->settings.rules;
    if (session->options.operands.count)
        scope_fail(session->scope, "'rules list' takes no operands; add rule files with --rules");
    Pen pen = {&session->out, &session->style, 0};
    json_use(session->scope);
    json_t *rules = json_array();
    for (size_t i = 0; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        if (rule->is_in_force && session->options.format == FORMAT_JSON)
            json_array_append_new(rules, json_rule(rule, i < session->builtin_rules));
        else if (rule->is_in_force)
            write_rule(&pen, rule, i < session->builtin_rules);
    }
    json_t *document = json_document(set->digest);
    json_put(document, "rules", rules);
    if (session->options.format == FORMAT_JSON)
        json_write_line(&session->out, document);
}
