#include "pair/pool.h"

#include "base/sort.h"

bool pool_sweep(Pool *pool)
{
    VEC_KEEP_IF(pool->open, node, !(*node)->is_linked);
    bool has[SIDES] = {false, false};
    for (size_t i = 0; i < pool->open.count && !(has[BASE] && has[CANDIDATE]); i++)
        has[node_side(pool->open.items[i])] = true;
    return has[BASE] && has[CANDIDATE];
}

Link *pool_keep(const Pool *pool, Link link)
{
    Link *kept = NEW(pool->scope, Link, 1);
    *kept = link;
    return kept;
}

void pool_link(Pool *pool, Node *leader, Node *node, const Link *link)
{
    leader->is_linked = node->is_linked = true;
    leader->link = link;
    leader->rank = node->rank < leader->rank ? node->rank : leader->rank;
    node->leader = leader;
    node->next = leader->next;
    leader->next = node;
    if (!link->of[BASE] && pool_is_watching(pool, leader, node)) {
        Link *pair = pool_keep(pool, *link);
        pair->of[BASE] = leader->function;
        pair->of[CANDIDATE] = node->function;
        pool_note(pool, (Candidacy){pair, .fate = FATE_LINKED});
    }
}

const Citation *pool_veto(const Pool *pool, const Node *a, const Node *b)
{
    const Rule *rule = pool->rules->of[RULE_DISTINCT].count
                           ? vetoes_find(pool->vetoes, a->function, b->function)
                           : NULL;
    return rule ? &rule->citation : NULL;
}

const Citation *pool_refuses(const Pool *pool, Node *a, Node *b)
{
    const Citation *veto = pool_veto(pool, a, b);
    if (veto)
        a->veto = b->veto = veto;
    return veto;
}

static bool is_followed(const Explanation *explanation, const Node *node)
{
    return explanation_follows(explanation, node->of[BASE]) ||
           explanation_follows(explanation, node->of[CANDIDATE]);
}

bool pool_is_watching(const Pool *pool, const Node *a, const Node *b)
{
    const Explanation *explanation = pool->options.explanation;
    return explanation && (is_followed(explanation, a) || is_followed(explanation, b));
}

void pool_note(Pool *pool, Candidacy candidacy)
{
    VEC_PUSH(pool->scope, pool->candidacies, candidacy);
}

static Group group_of_leader(const Node *leader, const Function **members)
{
    Group group = {members, .veto = leader->veto};
    if (leader->is_linked) {
        group.link = leader->link;
    } else {
        group.hint = leader->link;
        group.was_crowded = leader->was_crowded && node_is_single(leader);
    }
    for (Side side = BASE; side < SIDES; side++)
        for (const Node *member = leader; member; member = member->next)
            if (member->of[side])
                members[group.member_count++] = member->of[side];
    return group;
}

Pairing *pool_pairing(const Pool *pool)
{
    const Build *sides = pool->builds->sides;
    Pairing *pairing = NEW(pool->scope, Pairing, 1);
    *pairing = (Pairing){
        .warnings = pool->warnings, .doubts = pool->doubts, .candidacies = pool->candidacies};
    const Function **members =
        RESERVE(pool->scope, const Function *,
                sides[BASE].functions.count + sides[CANDIDATE].functions.count);
    for (Side side = BASE; side < SIDES; side++)
        pairing->group_of[side] = RESERVE(pool->scope, uint32_t, sides[side].functions.count);
    pairing->groups.items = RESERVE(pool->scope, Group, pool->node_count);
    pairing->groups.capacity = pool->node_count;

    for (size_t i = 0; i < pool->node_count; i++) {
        const Node *leader = pool->nodes[i].leader;
        if (leader->rank != i)
            continue;
        Group group = group_of_leader(leader, members);
        for (size_t j = 0; j < group.member_count; j++, members++)
            pairing->group_of[(*members)->side][function_index(pool->builds, *members)] =
                (uint32_t)pairing->groups.count;
        VEC_PUSH(pool->scope, pairing->groups, group);
    }
    return pairing;
}
