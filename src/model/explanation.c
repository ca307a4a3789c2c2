#include "model/explanation.h"

void explanation_begin(Explanation *explanation, const Builds *builds)
{
    if (!explanation)
        return;
    explanation->followed = explanation->candidate_places = (Table){.scope = explanation->scope};
    explanation->choose(explanation, builds);
}

void explanation_follow(Explanation *explanation, const Function *function)
{
    table_put(&explanation->followed, &function, sizeof(const Function *));
    VEC_PUSH(explanation->scope, explanation->functions, function);
}

bool explanation_follows(const Explanation *explanation, const Function *function)
{
    return explanation && table_get(&explanation->followed, &function, sizeof(const Function *));
}

void explanation_add_candidate(Explanation *explanation, ExplanationCandidate candidate)
{
    candidate.outcome = string_copy(explanation->scope, candidate.outcome);
    candidate.evidence = string_copy(explanation->scope, candidate.evidence);
    const char *names[] = {candidate.name, candidate.other};
    Slot *place = table_put(&explanation->candidate_places, names, sizeof names);
    if (place->number) {
        *VEC_AT(explanation->candidates, place->number - 1) = candidate;
        return;
    }
    VEC_PUSH(explanation->scope, explanation->candidates, candidate);
    place->number = explanation->candidates.count;
}

void explanation_add_rule(Explanation *explanation, ExplanationRule rule)
{
    rule.outcome = string_copy(explanation->scope, rule.outcome);
    rule.evidence = string_copy(explanation->scope, rule.evidence);
    rule.limit = string_copy(explanation->scope, rule.limit);
    VEC_PUSH(explanation->scope, explanation->rules, rule);
}
