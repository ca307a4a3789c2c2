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
 * Last, the groups become the vertices of one call graph, on which moved work is found. Renames go
 * first, so that a move never takes the place of one. */
#include "pair/pair.h"

#include "graph/graph.h"
#include "moves/moves.h"
#include "pair/steps.h"

Pairing *pair_builds(Scope *scope, const Builds *builds, const ActiveRules *rules,
                     PairOptions options)
{
    Pool pool = {scope, builds, rules, options, .vetoes = vetoes_new(scope, builds, rules)};
    pool_fill(&pool);
    link_by_group_rules(&pool);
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
    pairing->graph = graph_new(scope, pairing);
    if (options.infers)
        moves_find(scope, builds, pairing, pool.vetoes, options.explanation);
    return pairing;
}
