#include "pair/score/signature.h"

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

struct Rarities {
    int functions; /* The logarithm of their number. */
    /* By hash. Where two values share a counter, both only seem commoner than they are. */
    uint32_t *counters;
    size_t mask;
    uint32_t by_doubling[64];
    Scope *scope;
    VEC(uint32_t) words; /* Room for those of one name. */
};

static uint32_t *counter_of(const Rarities *rarities, Trait trait, uint64_t value)
{
    return &rarities->counters[hash_mix(trait, value) & rarities->mask];
}

/* The hashes of all its words, and then 0. */
static const uint32_t *words_of(Rarities *rarities, NameRecord *record)
{
    if (record->words)
        return record->words;
    const char *at = record->text;
    rarities->words.count = 0;
    for (uint32_t word = 1; word;)
        VEC_PUSH(rarities->scope, rarities->words, word = word_next(&at));
    return record->words = memcpy(RESERVE(record->scope, uint32_t, rarities->words.count),
                                  rarities->words.items, rarities->words.count * sizeof(uint32_t));
}

static void count_function(Rarities *rarities, const Function *function, uint32_t weight)
{
    int64_t cost = function->cost;
    for (const uint32_t *word = words_of(rarities, name_record(function->key)); *word; word++)
        *counter_of(rarities, TRAIT_WORD, *word) += weight;
    *counter_of(rarities, TRAIT_FILE, name_record(function->file)->hash) += weight;
    *counter_of(rarities, TRAIT_COST, (uint64_t)cost) += weight;
    *counter_of(rarities, TRAIT_CALLS, (uint64_t)function->calls) += weight;
    rarities->by_doubling[bits_of(cost) / FEATURE_ONE] += weight;
}

/* The one of a node's functions that is the same if the sides are swapped. */
static const Function *function_of(const Node *node)
{
    if (node->size || node_is_single(node))
        return node->function;
    return node->of[node->of[CANDIDATE]->calls > node->of[BASE]->calls ? CANDIDATE : BASE];
}

Rarities *rarities_new(Scope *scope, const Pool *pool)
{
    Rarities *rarities = NEW(scope, Rarities, 1);
    size_t alone = 0;
    for (size_t i = 0; i < pool->node_count; i++)
        alone += !node_survives(&pool->nodes[i]);
    size_t size = 1;
    while (size < COUNTERS_EACH * (alone + SAMPLE))
        size *= 2;
    *rarities = (Rarities){bits_of((int64_t)pool->node_count + UNSEEN_FUNCTIONS),
                           NEW(scope, uint32_t, size), .mask = size - 1, .scope = scope};
    size_t step = 1 + (pool->node_count - alone) / SAMPLE;
    for (size_t i = 0; i < pool->node_count; i++) {
        const Node *node = &pool->nodes[i];
        const Function *function = function_of(node);
        if (!node_survives(node))
            count_function(rarities, function, 1);
        else if (i % step == 0)
            count_function(rarities, function, (uint32_t)step);
    }
    return rarities;
}

int rarity_among(const Rarities *rarities, size_t functions)
{
    return (int)count_max(0, rarities->functions - bits_of((int64_t)functions));
}

int rarity_of(const Rarities *rarities, Trait trait, uint64_t value)
{
    /* One of those counted is the function itself. */
    uint32_t count = *counter_of(rarities, trait, value);
    return rarity_among(rarities, count - (count > 0));
}

int rarity_of_nearness(const Rarities *rarities, int64_t a, int64_t b)
{
    int64_t high = count_max(a, b);
    int64_t low = count_max(count_min(a, b), 0);
    if (low <= high / 2)
        return 0;
    /* The chance of a cost of this size, times that of one so near among those. */
    size_t alike =
        rarities->by_doubling[bits_of(high) / FEATURE_ONE] + UNSEEN_FUNCTIONS / DOUBLINGS;
    int size = rarity_among(rarities, alike);
    return (int)count_max(0, size + bits_of(high / 2) - bits_of(2 * (high - low) + 1));
}
