/* A lambda or closure is named by its number in its function, so adding one renumbers the rest. */
#include "pair/steps.h"

static bool is_lambda(const Node *node)
{
    return node_is_single(node) && name_is_numbered(node->function->key);
}

static void give_key(void *context, const Node *node, Keys *keys)
{
    (void)context;
    const Function *function = node->function;
    uint64_t work = hash_mix((uint64_t)function->cost, (uint64_t)function->calls);
    if (is_lambda(node))
        keys_add(keys, hash_mix(name_hash_unnumbered(function->key), work));
}

static int rank(void *context, const Node *base, const Node *candidate, Link *link)
{
    (void)context;
    if (link) {
        link->match = MATCH_FINGERPRINT;
        link->ground = GROUND_RENUMBERED;
    }
    return base->function->key != candidate->function->key;
}

void link_renumbered(Pool *pool)
{
    link_exactly(pool, &(ExactStep){NULL, give_key, rank});
}

static void link_if_cancelling(Pool *pool, const Keyed *run, size_t count)
{
    int64_t net = 0;
    Node *leader = pool->open.items[run[0].item];
    for (size_t i = 0; i < count; i++) {
        const Node *node = pool->open.items[run[i].item];
        net += side_signed(node_side(node), node->size);
    }
    if (count < 2 || count_abs(net) > pool->builds->sides[BASE].cut_off)
        return;
    for (size_t i = 1; i < count; i++)
        if (pool_refuses(pool, leader, pool->open.items[run[i].item]))
            return;
    const Link *link = pool_keep(pool, (Link){MATCH_STRUCTURE, .ground = GROUND_LAMBDAS});
    for (size_t i = 1; i < count; i++)
        pool_link(pool, leader, pool->open.items[run[i].item], link);
}

/* In a diff, a number that passed to another lambda shows only the difference of the two. */
void link_lambdas(Pool *pool)
{
    if (!pool->builds->is_diff || !pool_sweep(pool))
        return;
    Index index = {0};
    for (uint32_t i = 0; i < pool->open.count; i++) {
        const Node *node = pool->open.items[i];
        if (is_lambda(node))
            VEC_PUSH(pool->scope, index, (Keyed){name_hash_unnumbered(node->function->key), i, 0});
    }
    index_sort(pool->scope, &index);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        link_if_cancelling(pool, index.items + start, end - start);
    }
}
