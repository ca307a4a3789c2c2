/* Links functions of one name that are in another file or object, or are spelled differently. */
#include "pair/exact.h"
#include "pair/steps.h"

static void give_key(void *context, const Node *node, Keys *keys)
{
    (void)context;
    if (node_is_single(node) && !name_is_address(node->function->key))
        keys_add(keys, name_hash_without_lines(node->function->key));
}

static void cite_rewrites(Pool *pool, const Function *base, const Function *candidate, Link *link)
{
    const Rules *rewrites = &pool->rules->of[RULE_REWRITE];
    for (size_t i = 0; i < rewrites->count; i++) {
        const Rule *rule = rewrites->items[i];
        if (rule->merges || !(citations_have(base->rewrites, &rule->citation) ||
                              citations_have(candidate->rewrites, &rule->citation)))
            continue;
        citations_add(pool->scope, &link->rules, &rule->citation);
        if (rule->warning)
            strings_add_once(
                pool->scope, &pool->warnings,
                string_format(pool->scope, "%s [%s]", rule->warning, rule->citation.name));
    }
}

/* Among namesakes, the more of these agree the better, and the earlier counts for more. */
static int rank_namesakes(const Function *base, const Function *candidate)
{
    const bool agrees[] = {base->name == candidate->name, base->object == candidate->object,
                           string_equal(path_base(base->file), path_base(candidate->file)),
                           base->cost == candidate->cost};
    int rank = 1;
    for (size_t i = 0; i < LENGTH_OF(agrees); i++)
        rank = 2 * rank + agrees[i];
    return rank;
}

static int rank(void *context, const Node *base_node, const Node *candidate_node, Link *link)
{
    Pool *pool = context;
    const Function *base = base_node->function;
    const Function *candidate = candidate_node->function;
    /* These were parted on purpose: a number that passed on, or in a diff, statics of one name. */
    if (base->identity == candidate->identity ||
        (pool->builds->is_diff && base->name == candidate->name))
        return 0;
    if (link) {
        link->match = MATCH_NAME;
        link->ground = base->name == candidate->name ? GROUND_SAME_NAME
                       : base->key == candidate->key ? GROUND_NORMALISED
                                                     : GROUND_LINE;
        if (link->ground == GROUND_NORMALISED)
            cite_rewrites(pool, base, candidate, link);
    }
    return rank_namesakes(base, candidate);
}

void link_by_name(Pool *pool)
{
    link_exactly(pool, &(ExactStep){pool, give_key, rank});
}
