#include "pair/steps.h"

#include "base/limits.h"

static const Link *link_of(Pool *pool, const ExactStep *step, Node *base, Node *candidate)
{
    Link *link = pool_keep(pool, (Link){.of = {base->function, candidate->function}});
    step->rank(step->context, base, candidate, link);
    return link;
}

static int rank_unless_vetoed(Pool *pool, const ExactStep *step, Node *base, Node *candidate)
{
    int rank = step->rank(step->context, base, candidate, NULL);
    const Citation *veto = rank ? pool_refuses(pool, base, candidate) : NULL;
    if (!veto)
        return rank;
    if (pool_is_watching(pool, base, candidate))
        pool_note(pool, (Candidacy){link_of(pool, step, base, candidate), FATE_VETOED, veto, 0});
    return 0;
}

static bool settle(Pool *pool, const ExactStep *step, const Keyed *pair, int margin)
{
    Node *base = &pool->nodes[pair->item];
    Node *candidate = &pool->nodes[pair->detail];
    Fate fate = margin > 0 ? FATE_LINKED : margin ? FATE_BEATEN : FATE_TIED;
    bool is_watched = pool_is_watching(pool, base, candidate);
    const Link *link =
        is_watched || fate == FATE_LINKED ? link_of(pool, step, base, candidate) : NULL;
    if (is_watched)
        pool_note(pool, (Candidacy){link, .fate = fate});
    if (fate == FATE_LINKED)
        pool_link(pool, base, candidate, link);
    return fate == FATE_LINKED;
}

static bool run_round(Scope *scratch, Pool *pool, const ExactStep *step)
{
    Keys keys = {.scope = scratch};
    for (size_t i = 0; i < pool->open.count; i++) {
        keys_begin(&keys, pool, pool->open.items[i]);
        step->give_keys(step->context, pool->open.items[i], &keys);
    }
    Index pairs = candidates_find(pool, &keys, LIMIT_CANDIDATES);
    if (!pairs.count)
        return false;
    Ranking *rankings = rankings_new(scratch, pool);
    int *ranks = NEW(scratch, int, pairs.count);
    for (size_t i = 0; i < pairs.count; i++) {
        const Keyed *pair = &pairs.items[i];
        ranks[i] =
            rank_unless_vetoed(pool, step, &pool->nodes[pair->item], &pool->nodes[pair->detail]);
        ranking_add(&rankings[pair->item], ranks[i]);
        ranking_add(&rankings[pair->detail], ranks[i]);
    }
    bool has_linked = false;
    for (size_t i = 0; i < pairs.count; i++) {
        const Keyed *pair = &pairs.items[i];
        if (ranks[i])
            has_linked |=
                settle(pool, step, pair,
                       ranking_margin(&rankings[pair->item], &rankings[pair->detail], ranks[i]));
    }
    return has_linked;
}

void link_exactly(Pool *pool, const ExactStep *step)
{
    bool has_linked = true;
    for (size_t round = 0; has_linked && round < LIMIT_ROUNDS && pool_sweep(pool); round++) {
        Scope *scratch = scope_child(pool->scope);
        has_linked = run_round(scratch, pool, step);
        scope_free(scratch);
    }
}
