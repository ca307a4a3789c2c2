#include "model/explanation.h"

static bool text_matches(const char *text, const char *query, bool exactly)
{
    return exactly ? string_equal(text, query) : strstr(text, query) != NULL;
}

static bool function_matches(const Function *function, const char *query, bool exactly)
{
    for (size_t i = 0; i < function->row_count; i++)
        if (text_matches(function->rows[i].spelled, query, exactly))
            return true;
    return text_matches(function->name, query, exactly) ||
           text_matches(function->key, query, exactly);
}

static void explanation_pick(Explanation *explanation, const Builds *builds, bool exactly)
{
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < builds->sides[side].functions.count; i++) {
            const Function *function = &builds->sides[side].functions.items[i];
            if (function_matches(function, explanation->query, exactly))
                VEC_PUSH(explanation->scope, explanation->functions, function);
        }
    }
}

void explanation_begin(Explanation *explanation, const Builds *builds)
{
    if (explanation)
        explanation_pick(explanation, builds, true);
    if (explanation && !explanation->functions.count)
        explanation_pick(explanation, builds, false);
}

bool explanation_follows(const Explanation *explanation, const Function *function)
{
    for (size_t i = 0; explanation && i < explanation->functions.count; i++)
        if (explanation->functions.items[i] == function)
            return true;
    return false;
}

void explanation_add_candidate(Explanation *explanation, ExplanationCandidate candidate)
{
    candidate.outcome = string_copy(explanation->scope, candidate.outcome);
    candidate.evidence = string_copy(explanation->scope, candidate.evidence);
    for (size_t i = 0; i < explanation->candidates.count; i++) {
        ExplanationCandidate *earlier = &explanation->candidates.items[i];
        if (earlier->name == candidate.name && earlier->other == candidate.other) {
            *earlier = candidate;
            return;
        }
    }
    VEC_PUSH(explanation->scope, explanation->candidates, candidate);
}

void explanation_add_rule(Explanation *explanation, ExplanationRule rule)
{
    rule.outcome = string_copy(explanation->scope, rule.outcome);
    rule.evidence = string_copy(explanation->scope, rule.evidence);
    rule.limit = string_copy(explanation->scope, rule.limit);
    VEC_PUSH(explanation->scope, explanation->rules, rule);
}
