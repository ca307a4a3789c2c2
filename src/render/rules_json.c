#include "render/rules_json.h"

#include "render/json.h"
#include "report/explain.h"
#include "rules/parse.h"

static void add_function(Text *out, const Function *function, const Builds *builds)
{
    Strings spellings = function_spellings(out->scope, function);
    json_open(out, NULL, '{');
    json_add_text(out, "name", function->name);
    json_add_text(out, "side", side_word(function->side));
    json_add_texts(out, "read_as", &spellings);
    json_add_text(out, "normalised", function->key);
    json_add_text(out, "file", function->file);
    json_add_integer(out, "cost", function->cost);
    json_add_count(out, "calls", (MaybeCount){function->calls, builds->has_graph});
    json_add_citations(out, "rewrites", function->rewrites);
    json_close(out, '}');
}

static void add_candidate(Text *out, const ExplanationCandidate *candidate)
{
    json_open(out, NULL, '{');
    json_add_text(out, "function", candidate->name);
    json_add_text(out, "candidate", candidate->other);
    json_add_text(out, "stage", candidate->stage);
    json_add_text(out, "outcome", candidate->outcome);
    json_add_text(out, "evidence", candidate->evidence);
    json_close(out, '}');
}

static void add_rule(Text *out, const ExplanationRule *rule)
{
    json_open_citation(out, NULL, rule->rule);
    json_add_text(out, "function", rule->name);
    json_add_text(out, "kind", rule->kind);
    json_add_text(out, "outcome", rule->outcome);
    json_add_text(out, "evidence", rule->evidence);
    json_add_text(out, "limit", rule->limit);
    json_close(out, '}');
}

void render_explanation_json(Text *out, const Explanation *explanation, const Builds *builds,
                             const Result *result)
{
    json_begin_document(out, result->rules_digest);
    json_add_text(out, "id", result->id);
    json_add_text(out, "query", explanation->query);
    json_open(out, "functions", '[');
    for (size_t i = 0; i < explanation->functions.count; i++)
        add_function(out, explanation->functions.items[i], builds);
    json_close(out, ']');
    json_open(out, "candidates", '[');
    for (size_t i = 0; i < explanation->candidates.count; i++)
        add_candidate(out, &explanation->candidates.items[i]);
    json_close(out, ']');
    json_open(out, "rules", '[');
    for (size_t i = 0; i < explanation->rules.count; i++)
        add_rule(out, &explanation->rules.items[i]);
    json_close(out, ']');
    json_open(out, "entries", '[');
    Entries entries = explained_entries(out->scope, explanation, result);
    for (size_t i = 0; i < entries.count; i++)
        json_add_entry(out, entries.items[i]);
    json_close(out, ']');
    json_end_document(out);
}

void render_rule_stats_json(Text *out, const RuleStats *stats, const char *rules_digest)
{
    json_begin_document(out, rules_digest);
    json_add_integer(out, "compared", (int64_t)stats->comparisons);
    json_open(out, "rules", '[');
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const RuleTally *tally = &stats->tallies.items[i];
        json_open_citation(out, NULL, &tally->rule->citation);
        json_add_text(out, "kind", rule_kind_word(tally->rule->kind));
        json_add_integer(out, "hits", (int64_t)tally->hits);
        json_add_integer(out, "excused", tally->excused);
        json_add_integer(out, "near_misses", (int64_t)tally->near_misses);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_add_texts(out, "never_fired", &stats->never_fired);
    json_end_document(out);
}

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
