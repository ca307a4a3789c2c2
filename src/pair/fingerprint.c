/* Stage 5: candidates found by what a function does, whatever it is called. */
#include "pair/evidence.h"
#include "pair/matcher.h"
#include "pair/neighbours.h"
#include "pair/stages.h"

enum { KEYED_NEIGHBOURS = 8 };

static int64_t inclusive_cost(const Function *function)
{
    int64_t cost = function->cost;
    for (size_t i = 0; i < function->callees.count; i++)
        cost = count_add_capped(cost, function->callees.items[i].cost);
    return cost;
}

/* Keys by single neighbours, and returns a hash of them all. */
static uint64_t give_neighbour_keys(const Board *board, const Function *function,
                                    const Edges *edges, uint64_t salt, Keys *keys)
{
    uint64_t all = salt;
    for (size_t i = 0; i < edges->count; i++) {
        const Node *group = neighbour_of(board, function, &edges->items[i]);
        if (!group_survives(group))
            continue;
        uint64_t key = hash_mix(salt, board_number(board, group));
        all += key;
        if (edges->count <= KEYED_NEIGHBOURS)
            keys_add(keys, hash_mix(key, (uint64_t)edges->items[i].count));
    }
    return all;
}

static void give_keys(Board *board, void *context, Node *node, Keys *keys)
{
    (void)context;
    const Function *function = node->function;
    if (!node_is_single(node))
        return;
    uint64_t work = hash_mix((uint64_t)function->cost, (uint64_t)function->calls);
    keys_add(keys, hash_mix(work, function->shape));
    keys_add(keys, hash_string(function->file));
    keys_add(keys, work);
    if (!board->builds->has_graph)
        return;
    keys_add(keys, hash_mix(work, (uint64_t)inclusive_cost(function)));
    uint64_t callers = give_neighbour_keys(board, function, &function->callers, 1, keys);
    uint64_t callees = give_neighbour_keys(board, function, &function->callees, 2, keys);
    if (callers != 1)
        keys_add(keys, callers);
    if (callees != 2)
        keys_add(keys, callees);
    keys_add(keys, hash_mix(hash_mix(work, callers), callees));
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    (void)context;
    int score = evidence_score(board, base, candidate, NULL, link);
    const Function *a = base->function;
    const Function *b = candidate->function;
    /* These only part candidates that are otherwise equal, such as each library's start-up stubs.
     */
    return score
               ? 4 * score + 2 * (a->object == b->object) + (inclusive_cost(a) == inclusive_cost(b))
               : 0;
}

size_t stage_fingerprints(Board *board)
{
    return match_all(board, &(Pass){MATCH_FINGERPRINT, NULL, give_keys, judge});
}
