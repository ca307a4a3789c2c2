#include "pair/score/score.h"

#include "pair/score/bits.h"

enum {
    TELLING_LAYOUT =
        5 * FEATURE_ONE / 2,        /* As much as six lines that run in both, and no others. */
    TELLING_COST = 7 * FEATURE_ONE, /* A coincidence of one in 128. */
};

Scorer scorer_new(Scope *scope, const Pool *pool)
{
    Scorer scorer = {pool->builds, .rarities = rarities_new(scope, pool)};
    for (unsigned shows = 0; shows < SHOWS_SETS; shows++)
        scorer.weights[shows] = feature_weights(shows);
    return scorer;
}

static bool is_near_cut(const Builds *builds, const Node *node)
{
    const Build *other = &builds->sides[side_other(node_side(node))];
    return !builds->is_diff && other->is_cut && node->size / 2 <= other->cut_off;
}

bool may_be_one(const Scorer *scorer, const Signature *base, const Signature *candidate)
{
    const Function *a = base->node->function;
    const Function *b = candidate->node->function;
    /* Namesakes that are still apart were parted on purpose. */
    if (a->key == b->key && a->identity != b->identity)
        return false;
    /* A page that dropped what stood in angle brackets makes other functions look alike. */
    if (scorer->builds->is_damaged &&
        base->name->hashes[NAME_PATH] == candidate->name->hashes[NAME_PATH])
        return false;
    if (node_is_single(base->node) || node_is_single(candidate->node))
        return true;
    /* Both run in both builds. Generic instances are then two functions, whatever their costs do,
     * and so are two whose small changes happen to cancel. */
    return base->name->hashes[NAME_PATH] != candidate->name->hashes[NAME_PATH] &&
           base->node->size >= count_min(a->cost, b->cost) / 2;
}

static bool are_names_alike(const Evidence *evidence)
{
    return evidence->values[FEATURE_LEAF_WORDS] || evidence->values[FEATURE_SAME_LEAF] ||
           evidence->values[FEATURE_LEAF_LETTERS] > FEATURE_ONE / 2;
}

static bool costs_coincide(int64_t a, int64_t b)
{
    return count_within(a, b, 1);
}

/* `decode` may replace `encode`, with a word and a caller in common. Such weak evidence counts only
 * if the costs are alike too. */
static bool costs_are_alike(int64_t a, int64_t b)
{
    return count_within(a, b, 20);
}

static bool agree_in_name_or_source(const Evidence *evidence)
{
    const int16_t *values = evidence->values;
    /* A function is often replaced by another in the same place and at a like cost. So where lines
     * are known, only an equal cost counts, and the lines must agree in more than a few. */
    bool is_in_place = values[FEATURE_SAME_OWNER] || values[FEATURE_SAME_FILE];
    bool by_cost = values[FEATURE_COST_RARITY] >= TELLING_COST ||
                   (!(evidence->shows & SHOWS_LINES) && values[FEATURE_NEAR_COST] >= TELLING_COST &&
                    costs_coincide(evidence->costs[BASE], evidence->costs[CANDIDATE]));
    bool by_lines =
        (evidence->equal_lines > 1 && 3 * evidence->equal_lines >= evidence->compared_lines) ||
        values[FEATURE_SAME_LAYOUT] >= TELLING_LAYOUT;
    bool by_name = values[FEATURE_SAME_LEAF] || values[FEATURE_LEAF_KEPT] ||
                   (are_names_alike(evidence) &&
                    costs_are_alike(evidence->costs[BASE], evidence->costs[CANDIDATE]));
    return by_name || (is_in_place && by_cost) || by_lines || evidence->equal_files;
}

/* `main` calls many functions once, so that alone says nothing, unless there is no name to go by.
 */
static bool agree_through_others(const Signature *base, const Signature *candidate,
                                 const Evidence *evidence)
{
    int64_t calls = base->node->function->calls;
    bool needs_one_caller = base->name->is_address || candidate->name->is_address ||
                            (calls > 1 && calls == candidate->node->function->calls);
    return evidence->votes ||
           (evidence->values[FEATURE_OWNER_VOTES] &&
            costs_coincide(base->node->size, candidate->node->size)) ||
           evidence->callers + evidence->callees > 1 ||
           (evidence->callers && needs_one_caller &&
            costs_are_alike(base->node->size, candidate->node->size));
}

FixedEvidence score_fixed(const Scorer *scorer, const Signature *base, const Signature *candidate,
                          Evidence *evidence)
{
    const Builds *builds = scorer->builds;
    bool are_single = node_is_single(base->node) && node_is_single(candidate->node);
    *evidence = (Evidence){
        .shows = (base->body.cost_count && candidate->body.cost_count ? SHOWS_LINES : 0) |
                 (builds->has_graph && are_single ? SHOWS_CALLS : 0)};
    evidence_flag(evidence, FEATURE_START, true);
    evidence_flag(evidence, FEATURE_RUNS_ON, !are_single);
    evidence_flag(evidence, FEATURE_NEAR_CUT,
                  is_near_cut(builds, base->node) || is_near_cut(builds, candidate->node));
    evidence_flag(evidence, FEATURE_IN_DIFF, builds->is_diff);
    features_of_names(base, candidate, evidence);
    features_of_costs(scorer->rarities, base, candidate, evidence);
    features_of_source(scorer->rarities, base, candidate, evidence);
    return (FixedEvidence){evidence_score(evidence, &scorer->weights[evidence->shows]),
                           (uint8_t)evidence->shows,
                           agree_in_name_or_source(evidence),
                           evidence->values[FEATURE_OTHER_DIGITS],
                           evidence->values[FEATURE_SAME_START] ||
                               evidence->values[FEATURE_SAME_PATH],
                           evidence->values[FEATURE_LEAF_WORDS]};
}

void score_changing(const Scorer *scorer, const Signature *base, const Signature *candidate,
                    FixedEvidence fixed, const Ballot *ballot, Evidence *evidence)
{
    evidence->shows = fixed.shows;
    if (fixed.shows & SHOWS_CALLS)
        features_of_neighbours(base, candidate, evidence);
    features_of_votes(ballot, evidence);
    evidence->score = fixed.score;
    for (Feature feature = FIRST_CHANGING_FEATURE; feature < FEATURES; feature++)
        evidence->score += scorer->weights[fixed.shows].of[feature] * evidence->values[feature];
    /* Two with the same path, or the same start in a file, are the same code and so no siblings. */
    if (!fixed.have_one_source && ballot_shows_siblings(ballot, fixed.differ_in_digits))
        evidence->objection = OBJECTION_SIBLINGS;
    else if (!fixed.is_corroborated && !agree_through_others(base, candidate, evidence))
        evidence->objection = OBJECTION_ONLY_COST;
}

Match match_of_evidence(const Evidence *evidence, int needed)
{
    int votes = evidence_points(evidence, FEATURE_VOTES, FEATURES);
    if (evidence->voted.from && evidence->score - votes < needed)
        return MATCH_VOTES;
    return are_names_alike(evidence) ? MATCH_STRUCTURE : MATCH_FINGERPRINT;
}
