/* rules list */
#include "cli/commands.h"
#include "render/json.h"
#include "render/terminal.h"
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
    bool is_json = session->options.format == FORMAT_JSON;
    if (is_json) {
        json_begin_document(&session->out, set->digest);
        json_open(&session->out, "rules", '[');
    }
    for (size_t i = 0; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        if (rule->is_in_force && is_json)
            json_add_rule(&session->out, rule, i < session->builtin_rules);
        else if (rule->is_in_force)
            write_rule(&pen, rule, i < session->builtin_rules);
    }
    if (is_json) {
        json_close(&session->out, ']');
        json_end_document(&session->out);
    }
}
