#include "pair/score/features.h"

/* Beyond this, the chance of a coincidence is smaller than that of a function that was copied. */
enum { MOST_RARITY = 16 * FEATURE_ONE };

static int rarity_capped(int rarity)
{
    return (int)count_min(rarity, MOST_RARITY);
}

/* A cost of 5,000 may be 1,000 calls of five instructions. If the calls are equal too, only the
 * five is a further coincidence, and many functions would match it. */
static int rarity_of_equal_cost(const Chance *chance, int64_t cost, int64_t calls)
{
    int64_t each = calls > 0 && cost % calls == 0 ? cost / calls : cost;
    int rarity = chance_nearness(chance, each, each);
    int unique = chance_rarity_among(chance, 1);
    int sharers = unique - chance_rarity(chance, TRAIT_COST, (uint64_t)cost);
    return rarity_capped(sharers ? (int)count_min(rarity, unique - sharers) : rarity);
}

static void compare_calls(const Chance *chance, const Portrait *a, const Portrait *b,
                          Evidence *evidence)
{
    const Function *first = a->node->function;
    const Function *second = b->node->function;
    bool is_same = first->calls == second->calls;
    if (is_same && first->calls)
        evidence_set(evidence, FEATURE_CALLS_RARITY,
                     chance_rarity(chance, TRAIT_CALLS, (uint64_t)first->calls));
    else if (first->calls > 0 && second->calls > 0)
        evidence_set(evidence, FEATURE_SAME_EACH,
                     rarity_capped(chance_nearness(chance, first->cost / first->calls,
                                                   second->cost / second->calls)));
}

void features_of_costs(const Chance *chance, const Portrait *a, const Portrait *b,
                       Evidence *evidence)
{
    int64_t first = a->node->size;
    int64_t second = b->node->size;
    int64_t calls = a->node->function->calls;
    evidence->costs[BASE] = first;
    evidence->costs[CANDIDATE] = second;
    evidence->calls[BASE] = calls;
    evidence->calls[CANDIDATE] = b->node->function->calls;
    bool has_calls = evidence->shows & SHOWS_CALLS;
    evidence_flag(evidence, FEATURE_SAME_COST, first == second);
    evidence_set(evidence, FEATURE_OTHER_COST, bits_apart(first, second));
    if (first == second)
        evidence_set(
            evidence, FEATURE_COST_RARITY,
            rarity_of_equal_cost(chance, first,
                                 has_calls && calls == b->node->function->calls ? calls : 0));
    else
        evidence_set(evidence, FEATURE_NEAR_COST,
                     rarity_capped(chance_nearness(chance, first, second)));
    if (has_calls)
        compare_calls(chance, a, b, evidence);
}
