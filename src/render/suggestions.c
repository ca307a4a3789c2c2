#include "render/suggestions.h"

#include "render/json.h"

static void add_list(Text *out, const char *key, const SuggestionList *list)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < list->count; i++) {
        const Suggestion *rule = &list->items[i];
        bool is_group = rule->functions.count > 0;
        json_open(out, NULL, '{');
        json_add_text(out, "name", rule->name);
        json_add_text(out, "kind", is_group ? "group" : "rename");
        json_add_text(out, "from", is_group ? NULL : rule->rename.from);
        json_add_text(out, "to", is_group ? NULL : rule->rename.to);
        json_add_texts(out, "functions", &rule->functions);
        json_add_integer(out, "pairs", (int64_t)rule->pairs);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void render_suggestions_json(Text *out, const Suggestions *suggestions, const char *rules_digest)
{
    json_begin_document(out, rules_digest);
    json_add_integer(out, "pairs", (int64_t)suggestions->pairs);
    add_list(out, "rules", &suggestions->rules);
    add_list(out, "hints", &suggestions->hints);
    json_add_text(out, "text", suggestions->text);
    json_end_document(out);
}
