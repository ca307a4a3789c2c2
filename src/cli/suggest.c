/* rules suggest */
#include "authoring/suggest.h"
#include "cli/commands.h"
#include "render/json.h"

static void write_json(Session *session, const Suggestions *suggestions)
{
    json_use(session->scope);
    json_t *rules = json_array();
    for (size_t i = 0; i < suggestions->rules.count; i++) {
        const Suggestion *rule = &suggestions->rules.items[i];
        bool is_group = rule->functions.count > 0;
        json_array_append_new(rules, json_pack("{sssssosososI}", "name", rule->name, "kind",
                                               is_group ? "group" : "rename", "from",
                                               json_text(is_group ? NULL : rule->rename.from), "to",
                                               json_text(is_group ? NULL : rule->rename.to),
                                               "functions", json_texts(&rule->functions), "pairs",
                                               (json_int_t)rule->pairs));
    }
    json_t *document = json_document(session->settings.rules->digest);
    json_put(document, "pairs", json_integer((json_int_t)suggestions->pairs));
    json_put(document, "rules", rules);
    json_put(document, "text", json_text(suggestions->text));
    json_write_line(&session->out, document);
}

void command_suggest(Session *session)
{
    Scope *scope = session->scope;
    Requests requests = inputs_requests(session);
    Comparisons comparisons = {0};
    for (size_t i = 0; i < requests.count; i++) {
        Comparison *comparison = NEW(scope, Comparison, 1);
        *comparison = (Comparison){&session->settings, .request = &requests.items[i]};
        comparison_run(scope, scope, comparison);
        if (comparison->pairing)
            VEC_PUSH(scope, comparisons, comparison);
    }
    Suggestions suggestions = suggest_rules(scope, &comparisons);
    if (suggestions.unreproduced)
        diagnose(scope, "warning: no rule can state %s of the pairs, whose names are ambiguous",
                 COUNT(suggestions.unreproduced));
    if (session->options.format == FORMAT_JSON)
        write_json(session, &suggestions);
    else
        text_add(&session->out, suggestions.text);
}
