/* Pairing starts with a pool of the functions whose cost changed. Each step links some of them,
 * and those leave the pool.
 *
 * First comes what needs no guess: equal names, and what rules declare. What is left is inferred.
 * Indexes propose a few candidates for each function, and each candidate is described by the
 * features in model/evidence.h. Their weighted sum is the logarithm of the odds that the two are
 * one function. Two are linked when those odds beat "no partner", and every other candidate of
 * either, by a margin. A link is new evidence for its callers, its callees and the names that
 * changed in the same way, so this repeats until it finds nothing more.
 *
 * Last, the groups become the vertices of one call graph. */
#include "pair/pair.h"

#include "graph/graph.h"
#include "pair/steps.h"

enum { SMALL_GROUP = 4 };

/* The cost by which a member exceeds the one of the same name on the other side, if any. */
static int64_t cost_beyond_namesake(const Group *group, const Function *member)
{
    for (size_t i = 0; i < group->member_count; i++)
        if (group->members[i] != member && group->members[i]->identity == member->identity)
            return member->cost - group->members[i]->cost;
    return member->cost;
}

/* Where `a` and `b` became `a` and `c`, the names are `b` and `c`, even if `a` costs more. A larger
 * group is named by its costliest members. */
static const Function *naming_member(const Group *group, Side side)
{
    const Function *best = group->largest[side];
    if (group->member_count <= 2 || group->member_count > SMALL_GROUP)
        return best;
    int64_t most = 0;
    for (size_t i = 0; i < group->member_count; i++) {
        int64_t beyond = cost_beyond_namesake(group, group->members[i]);
        if (group->members[i]->side == side && beyond > most) {
            best = group->members[i];
            most = beyond;
        }
    }
    return best;
}

static void choose_members(Group *group)
{
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        const Function *rival = group->largest[member->side];
        if (!rival || member->cost > rival->cost ||
            (member->cost == rival->cost && member->identity < rival->identity))
            group->largest[member->side] = member;
    }
    for (Side side = BASE; side < SIDES; side++)
        group->named[side] = naming_member(group, side);
}

void pairing_measure(Scope *scope, Pairing *pairing)
{
    for (size_t i = 0; i < pairing->groups.count; i++) {
        Group *group = &pairing->groups.items[i];
        for (Side side = BASE; side < SIDES; side++)
            group->cost[side] = group->calls[side] = 0;
        for (size_t j = 0; j < group->member_count; j++) {
            const Function *member = group->members[j];
            group->cost[member->side] += member->cost;
            group->calls[member->side] =
                count_add_capped(group->calls[member->side], member->calls);
        }
    }
    pairing->graph = graph_new(scope, pairing);
}

Pairing *pair_builds(Scope *scope, const Builds *builds, const ActiveRules *rules,
                     PairOptions options)
{
    Pool pool = {scope, builds, rules, options, .vetoes = vetoes_new(scope, builds, rules)};
    Shifts shifts = options.infers ? shifts_find(&pool) : (Shifts){0};
    pool_fill(&pool, &shifts);
    link_by_group_rules(&pool);
    link_shifted(&pool, &shifts);
    link_by_name(&pool);
    link_by_rename_rules(&pool);
    if (options.infers) {
        link_renumbered(&pool);
        link_instances(&pool);
        link_by_precedents(&pool);
        link_lambdas(&pool);
        link_by_evidence(&pool);
    }
    Pairing *pairing = pool_pairing(&pool);
    pairing->vetoes = pool.vetoes;
    for (size_t i = 0; i < pairing->groups.count; i++)
        choose_members(&pairing->groups.items[i]);
    pairing_measure(scope, pairing);
    return pairing;
}
