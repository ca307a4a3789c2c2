/* Links by evidence, in rounds. Each round proposes candidates, scores them all, and links those
 * that clear the highest bar that any clears. */
#include "base/limits.h"
#include "base/sort.h"
#include "pair/score/score.h"
#include "pair/steps.h"

/* A pair must beat "no partner" by `score`, and every other candidate by `margin`. One bit is odds
 * of two to one. */
typedef struct {
    int score, margin;
} LinkBar;

/* Sure links are made first, since each link is evidence for the rest. */
static const LinkBar sure = {7 * SCORE_BIT, 4 * SCORE_BIT};
static const LinkBar likely = {SCORE_BIT, 2 * SCORE_BIT};

enum {
    HINT_SCORE = -2 * SCORE_BIT,
    /* A candidate below this casts no vote. */
    VOTER_SCORE = -12 * SCORE_BIT,
    /* A candidate that trails another by more than this gets no ballot, which takes time to make.
     */
    CONTENDER_MARGIN = -6 * SCORE_BIT,
    /* About this many pairs are scored in a round, but each function keeps a few candidates. */
    PAIRS_A_ROUND = 16384,
    FEWEST_CANDIDATES = 4,
};

/* A pair, with what is kept of it from round to round. */
typedef struct {
    Keyed pair;
    Ballot *ballot;
    const Citation *veto;
    FixedEvidence fixed; /* With NO_SCORE if the two cannot be one. */
    int score;
    int margin;
    bool has_objection;
    bool is_contender;
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct {
    Pool *pool;
    Scorer scorer;
    Table replacements;
    Signature **by_node;
    Signatures open;
    Candidates candidates; /* In the order of their pairs. */
    uint32_t round;
} Inference;

static Signature *signature_of(const Inference *inference, const Candidate *candidate, Side side)
{
    return inference->by_node[side == BASE ? candidate->pair.item : candidate->pair.detail];
}

static Candidate candidate_new(Inference *inference, Keyed pair)
{
    Candidate candidate = {pair, .fixed.score = NO_SCORE, .score = NO_SCORE};
    const Signature *a = signature_of(inference, &candidate, BASE);
    const Signature *b = signature_of(inference, &candidate, CANDIDATE);
    if (may_be_one(&inference->scorer, a, b)) {
        Evidence evidence;
        candidate.fixed = score_fixed(&inference->scorer, a, b, &evidence);
        candidate.veto = pool_veto(inference->pool, a->node, b->node);
    }
    return candidate;
}

static bool is_open(const Inference *inference, const Candidate *candidate)
{
    return !signature_of(inference, candidate, BASE)->node->is_linked &&
           !signature_of(inference, candidate, CANDIDATE)->node->is_linked;
}

static int pair_order(const Keyed *a, const Keyed *b)
{
    if (a->key != b->key)
        return ORDER(a->key, b->key);
    return a->item != b->item ? ORDER(a->item, b->item) : ORDER(a->detail, b->detail);
}

/* Where thousands changed at once, most differ only in a module, and the narrow keys find those. */
static bool is_narrow(const Inference *inference)
{
    return !inference->round && inference->open.count > PAIRS_A_ROUND / FEWEST_CANDIDATES;
}

/* Keeps the open candidates of earlier rounds, and adds the new ones. */
static void propose(Inference *inference, Scope *round_scope)
{
    Scope *scratch = scope_child(round_scope);
    Keys keys = {.scope = scratch};
    for (size_t i = 0; i < inference->open.count; i++) {
        keys_begin(&keys, inference->pool, inference->open.items[i]->node);
        inference->open.items[i]->node->was_crowded = false;
        signature_give_keys(inference->open.items[i], is_narrow(inference), &keys);
    }
    int64_t budget = PAIRS_A_ROUND / (int64_t)inference->open.count;
    Index pairs =
        candidates_find(inference->pool, &keys,
                        (size_t)count_min(count_max(budget, FEWEST_CANDIDATES), LIMIT_CANDIDATES));
    const Candidates old = inference->candidates;
    size_t most = old.count + pairs.count;
    Candidates merged = {RESERVE(round_scope, Candidate, most), 0, most};
    for (size_t i = 0, j = 0; i < old.count || j < pairs.count;) {
        int order = i == old.count     ? 1
                    : j == pairs.count ? -1
                                       : pair_order(&old.items[i].pair, &pairs.items[j]);
        if (order > 0)
            VEC_PUSH(round_scope, merged, candidate_new(inference, pairs.items[j]));
        else if (is_open(inference, &old.items[i]))
            VEC_PUSH(round_scope, merged, old.items[i]);
        i += order <= 0;
        j += order >= 0;
    }
    inference->candidates = merged;
    scope_free(scratch);
}

static void rescore(const Inference *inference, Candidate *candidate)
{
    Evidence evidence = {0};
    score_changing(&inference->scorer, signature_of(inference, candidate, BASE),
                   signature_of(inference, candidate, CANDIDATE), candidate->fixed,
                   candidate->ballot, &evidence);
    candidate->score = evidence.score;
    candidate->has_objection = evidence.objection != OBJECTION_NONE;
}

static void score_all(Inference *inference, Scope *round_scope)
{
    Ranking *rankings = rankings_new(round_scope, inference->pool);
    for (size_t i = 0; i < inference->candidates.count; i++) {
        Candidate *candidate = &inference->candidates.items[i];
        /* Without calls or a ballot, a score stays as it was. */
        bool may_change = candidate->ballot || candidate->fixed.shows & SHOWS_CALLS;
        if (candidate->fixed.score != NO_SCORE && (may_change || candidate->score == NO_SCORE))
            rescore(inference, candidate);
        if (!candidate->veto) {
            ranking_add(&rankings[candidate->pair.item], candidate->score);
            ranking_add(&rankings[candidate->pair.detail], candidate->score);
        }
    }
    for (size_t i = 0; i < inference->candidates.count; i++) {
        Candidate *candidate = &inference->candidates.items[i];
        candidate->margin = ranking_margin(&rankings[candidate->pair.item],
                                           &rankings[candidate->pair.detail], candidate->score);
    }
}

/* Gives a ballot to each candidate that has come near the lead, and says whether there was one. */
static bool admit_contenders(Inference *inference)
{
    bool has_new = false;
    for (size_t i = 0; i < inference->candidates.count; i++) {
        Candidate *candidate = &inference->candidates.items[i];
        bool is_near = candidate->margin >= CONTENDER_MARGIN && candidate->score >= VOTER_SCORE;
        if (candidate->is_contender || !(is_near || candidate->fixed.differ_in_digits))
            continue;
        candidate->ballot = ballot_new(
            &inference->replacements, signature_of(inference, candidate, BASE),
            signature_of(inference, candidate, CANDIDATE), candidate->fixed.share_a_word);
        candidate->is_contender = has_new = true;
    }
    return has_new;
}

/* Whether it is the one best candidate of both its functions, with at least this score. */
static bool leads(const Candidate *candidate, int score)
{
    return !candidate->veto && candidate->score >= score && candidate->margin > 0;
}

static bool clears(const Candidate *candidate, LinkBar bar)
{
    return leads(candidate, bar.score) && candidate->margin >= bar.margin &&
           !candidate->has_objection;
}

/* With all its evidence, as it stands until the next vote or link. */
static const Link *link_of(const Inference *inference, const Candidate *candidate)
{
    const Signature *a = signature_of(inference, candidate, BASE);
    const Signature *b = signature_of(inference, candidate, CANDIDATE);
    Scope *scope = inference->pool->scope;
    Evidence *evidence = NEW(scope, Evidence, 1);
    score_changing(&inference->scorer, a, b, score_fixed(&inference->scorer, a, b, evidence),
                   candidate->ballot, evidence);
    evidence->voted =
        (Rename){string_copy(scope, evidence->voted.from), string_copy(scope, evidence->voted.to)};
    return pool_keep(inference->pool, (Link){match_of_evidence(evidence, sure.score),
                                             GROUND_EVIDENCE,
                                             {a->node->function, b->node->function},
                                             evidence,
                                             .is_sure = clears(candidate, sure)});
}

static Fate fate_of(const Candidate *candidate, LinkBar bar)
{
    if (candidate->score < likely.score || candidate->has_objection)
        return FATE_WEAK;
    if (candidate->veto)
        return FATE_VETOED;
    return clears(candidate, bar)               ? FATE_LINKED
           : candidate->margin > -likely.margin ? FATE_TIED
                                                : FATE_BEATEN;
}

/* Notes, for an explanation, the candidates that this round is the last for. */
static void note_fates(Inference *inference, Scope *round_scope, LinkBar bar, bool is_last)
{
    Pool *pool = inference->pool;
    bool *leaves = NEW(round_scope, bool, pool->node_count);
    for (size_t i = 0; i < inference->candidates.count; i++) {
        const Candidate *candidate = &inference->candidates.items[i];
        if (clears(candidate, bar))
            leaves[candidate->pair.item] = leaves[candidate->pair.detail] = true;
    }
    for (size_t i = 0; i < inference->candidates.count; i++) {
        const Candidate *candidate = &inference->candidates.items[i];
        const Keyed *pair = &candidate->pair;
        if (candidate->score != NO_SCORE &&
            (is_last || leaves[pair->item] || leaves[pair->detail]) &&
            pool_is_watching(pool, &pool->nodes[pair->item], &pool->nodes[pair->detail]))
            pool_note(pool, (Candidacy){link_of(inference, candidate), fate_of(candidate, bar),
                                        candidate->veto, inference->round});
    }
}

/* Every link is described before any is made, since a link changes the votes. */
static void link_all(Inference *inference, Scope *round_scope, LinkBar bar)
{
    const Link **links = NEW(round_scope, const Link *, inference->candidates.count);
    for (size_t i = 0; i < inference->candidates.count; i++)
        if (clears(&inference->candidates.items[i], bar))
            links[i] = link_of(inference, &inference->candidates.items[i]);
    for (size_t i = 0; i < inference->candidates.count; i++) {
        Candidate *candidate = &inference->candidates.items[i];
        if (!links[i])
            continue;
        pool_link(inference->pool, signature_of(inference, candidate, BASE)->node,
                  signature_of(inference, candidate, CANDIDATE)->node, links[i]);
        ballot_cast(candidate->ballot, VOTE_FOR);
    }
}

/* A pair that is not linked votes, by whether its costs agree, while it is the best candidate of
 * both its functions. Two names that differ only in digits seldom lead, so they always vote. */
static void take_votes(Inference *inference)
{
    for (size_t i = 0; i < inference->candidates.count; i++) {
        Candidate *candidate = &inference->candidates.items[i];
        bool is_voter = leads(candidate, VOTER_SCORE) || candidate->fixed.differ_in_digits;
        if (is_open(inference, candidate))
            ballot_cast(candidate->ballot,
                        is_voter ? vote_by_cost(signature_of(inference, candidate, BASE),
                                                signature_of(inference, candidate, CANDIDATE))
                                 : VOTE_NONE);
    }
}

static void leave_hints(Inference *inference)
{
    for (size_t i = 0; i < inference->candidates.count; i++) {
        const Candidate *candidate = &inference->candidates.items[i];
        Node *base = signature_of(inference, candidate, BASE)->node;
        Node *other = signature_of(inference, candidate, CANDIDATE)->node;
        if (fate_of(candidate, likely) == FATE_VETOED)
            base->veto = other->veto = candidate->veto;
        else if (leads(candidate, HINT_SCORE) && node_is_single(base) && node_is_single(other))
            base->link = other->link = link_of(inference, candidate);
    }
}

static bool any_clears(const Inference *inference, LinkBar bar)
{
    for (size_t i = 0; i < inference->candidates.count; i++)
        if (clears(&inference->candidates.items[i], bar))
            return true;
    return false;
}

/* Returns whether another round is needed. */
static bool run_round(Inference *inference, Scope *round_scope)
{
    if (inference->pool->builds->has_graph)
        signatures_find_neighbours(round_scope, inference->pool, &inference->open);
    propose(inference, round_scope);
    score_all(inference, round_scope);
    if (admit_contenders(inference)) {
        /* Take a vote before anything is linked. It is the other members of sha256_* and sha512_*
         * that show that the two whose costs happen to be equal are no rename. */
        if (!inference->round)
            take_votes(inference);
        score_all(inference, round_scope);
    }
    bool is_early = inference->round < LIMIT_ROUNDS / 2;
    LinkBar bar = is_narrow(inference) || (is_early && any_clears(inference, sure)) ? sure : likely;
    if (inference->round == LIMIT_ROUNDS)
        bar.score = INT_MAX;
    bool is_last = !is_narrow(inference) && !any_clears(inference, bar);
    if (inference->pool->options.explanation)
        note_fates(inference, round_scope, bar, is_last);
    if (is_last) {
        leave_hints(inference);
        return false;
    }
    link_all(inference, round_scope, bar);
    take_votes(inference);
    VEC_KEEP_IF(inference->open, signature, !(*signature)->node->is_linked);
    return inference->open.count > 1;
}

void link_by_evidence(Pool *pool)
{
    if (!pool_sweep(pool))
        return;
    Scope *scope = scope_child(pool->scope);
    Inference inference = {pool,
                           scorer_new(scope, pool),
                           {.scope = scope},
                           .by_node = NEW(scope, Signature *, pool->node_count)};
    inference.open = signatures_new(scope, pool, inference.scorer.rarities);
    for (size_t i = 0; i < inference.open.count; i++)
        inference.by_node[pool_number(pool, inference.open.items[i]->node)] =
            inference.open.items[i];
    /* A round's candidates are read by the next. */
    Scope *earlier = scope_child(scope);
    for (bool goes_on = inference.open.count > 1; goes_on; inference.round++) {
        Scope *round_scope = scope_child(scope);
        goes_on = run_round(&inference, round_scope);
        scope_free(earlier);
        earlier = round_scope;
    }
    scope_free(scope);
}
