#include "pair/score/rarity.h"

#include "names/words.h"
#include "pair/score/bits.h"

enum {
    /* Even a small program runs about this many functions, though a table may show only ten. */
    UNSEEN_FUNCTIONS = 256,
    /* Of the functions that have a partner, about this many are counted, to stand for all. */
    SAMPLE = 512,
    COUNTERS_EACH = 32,
    /* Costs spread over about sixteen doublings, which is four bits. */
    DOUBLINGS = 16,
};

struct Chance {
    int functions; /* The logarithm of their number. */
    /* By hash. Where two values share a counter, both only seem commoner than they are. */
    uint32_t *counters;
    size_t mask;
    uint32_t by_doubling[64];
};

static uint32_t *counter_of(const Chance *chance, Trait trait, uint64_t value)
{
    return &chance->counters[hash_mix(trait, value) & chance->mask];
}

static void count_function(Chance *chance, const Function *function, uint32_t weight)
{
    int64_t cost = function->cost;
    const char *at = function->key;
    for (uint32_t word; (word = word_next(&at));)
        *counter_of(chance, TRAIT_WORD, word) += weight;
    *counter_of(chance, TRAIT_FILE, hash_string(function->file)) += weight;
    *counter_of(chance, TRAIT_COST, (uint64_t)cost) += weight;
    *counter_of(chance, TRAIT_CALLS, (uint64_t)function->calls) += weight;
    chance->by_doubling[bits_of(cost) / FEATURE_ONE] += weight;
}

/* The one of a node's functions that is the same if the sides are swapped. */
static const Function *function_of(const Node *node)
{
    if (node->size || node_is_single(node))
        return node->function;
    return node->of[node->of[CANDIDATE]->calls > node->of[BASE]->calls ? CANDIDATE : BASE];
}

Chance *chance_new(Scope *scope, const Pool *pool)
{
    Chance *chance = NEW(scope, Chance, 1);
    size_t alone = 0;
    for (size_t i = 0; i < pool->node_count; i++)
        alone += !node_survives(&pool->nodes[i]);
    size_t size = 1;
    while (size < COUNTERS_EACH * (alone + SAMPLE))
        size *= 2;
    *chance = (Chance){bits_of((int64_t)pool->node_count + UNSEEN_FUNCTIONS),
                       NEW(scope, uint32_t, size), .mask = size - 1};
    size_t step = 1 + (pool->node_count - alone) / SAMPLE;
    for (size_t i = 0; i < pool->node_count; i++) {
        const Node *node = &pool->nodes[i];
        const Function *function = function_of(node);
        if (!node_survives(node))
            count_function(chance, function, 1);
        else if (i % step == 0)
            count_function(chance, function, (uint32_t)step);
    }
    return chance;
}

int chance_rarity_among(const Chance *chance, size_t functions)
{
    return (int)count_max(0, chance->functions - bits_of((int64_t)functions));
}

int chance_rarity(const Chance *chance, Trait trait, uint64_t value)
{
    /* One of those counted is the function itself. */
    uint32_t count = *counter_of(chance, trait, value);
    return chance_rarity_among(chance, count - (count > 0));
}

int chance_nearness(const Chance *chance, int64_t a, int64_t b)
{
    int64_t high = count_max(a, b);
    int64_t low = count_max(count_min(a, b), 0);
    if (low <= high / 2)
        return 0;
    /* The chance of a cost of this size, times that of one so near among those. */
    size_t alike = chance->by_doubling[bits_of(high) / FEATURE_ONE] + UNSEEN_FUNCTIONS / DOUBLINGS;
    int size = chance_rarity_among(chance, alike);
    return (int)count_max(0, size + bits_of(high / 2) - bits_of(2 * (high - low) + 1));
}
