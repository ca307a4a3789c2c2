/* Functions with the same name, file and object are one, unless the name is only a position: an
 * address, or the number of a lambda. */
#include "pair/steps.h"

static void node_add(Pool *pool, const Function *base, const Function *candidate)
{
    Node *node = &pool->nodes[pool->node_count++];
    int64_t delta = (candidate ? candidate->cost : 0) - (base ? base->cost : 0);
    *node = (Node){{base, candidate},
                   !candidate || (base && delta < 0) ? base : candidate,
                   count_abs(delta),
                   .leader = node,
                   .rank = pool_number(pool, node)};
    for (Side side = BASE; side < SIDES; side++)
        if (node->of[side])
            pool->node_of[side][function_index(pool->builds, node->of[side])] = node;
    if (delta)
        VEC_PUSH(pool->scope, pool->open, node);
}

static bool is_positional(const Function *function)
{
    return function && (name_is_address(function->key) || name_is_numbered(function->key));
}

static bool is_unchanged(const Identities *pair)
{
    const Function *base = pair->of[BASE];
    const Function *candidate = pair->of[CANDIDATE];
    return base && candidate && base->cost == candidate->cost && base->calls == candidate->calls;
}

static uint64_t twin_key(const Function *function, Side side)
{
    return hash_mix(
        hash_mix(hash_mix(name_hash_unnumbered(function->key), (uint64_t)function->cost),
                 (uint64_t)function->calls),
        side);
}

/* An address or a lambda's number can pass to another function. The sign is that one of the two
 * has an exact twin on the other side, under another such name. */
static inline bool has_passed_on(const Table *unsettled, const Identities *pair)
{
    if (!unsettled->head || !pair->of[BASE] || !pair->of[CANDIDATE] || is_unchanged(pair) ||
        !is_positional(pair->of[BASE]))
        return false;
    for (Side side = BASE; side < SIDES; side++) {
        uint64_t key = twin_key(pair->of[side], side_other(side));
        if (table_get(unsettled, &key, sizeof key))
            return true;
    }
    return false;
}

static inline bool has_shifted(const Table *shifted, const Identities *pair)
{
    return shifted->head && pair->of[BASE] && pair->of[CANDIDATE] &&
           table_get(shifted, &pair->of[BASE]->identity, sizeof(size_t));
}

void pool_fill(Pool *pool, const Shifts *shifts)
{
    Scope *scratch = scope_child(pool->scope);
    const Builds *builds = pool->builds;
    Table unsettled = {.scope = scratch};
    Table shifted = {.scope = scratch};
    for (size_t i = 0; i < shifts->count; i++)
        for (Side side = BASE; side < SIDES; side++)
            table_put(&shifted, &shifts->items[i].of[side]->identity, sizeof(size_t));
    size_t most = table_count(&shifted);
    for (Identities pair = {.builds = builds}; identities_next(&pair); most++) {
        for (Side side = BASE; side < SIDES && !is_unchanged(&pair); side++) {
            if (is_positional(pair.of[side])) {
                uint64_t key = twin_key(pair.of[side], side);
                table_put(&unsettled, &key, sizeof key);
                most++;
            }
        }
    }
    pool->nodes = RESERVE(pool->scope, Node, most);
    for (Side side = BASE; side < SIDES; side++)
        pool->node_of[side] = RESERVE(pool->scope, Node *, builds->sides[side].functions.count);
    for (Identities pair = {.builds = builds}; identities_next(&pair);) {
        if (has_passed_on(&unsettled, &pair) || has_shifted(&shifted, &pair)) {
            node_add(pool, pair.of[BASE], NULL);
            node_add(pool, NULL, pair.of[CANDIDATE]);
        } else {
            node_add(pool, pair.of[BASE], pair.of[CANDIDATE]);
        }
    }
    scope_free(scratch);
}
