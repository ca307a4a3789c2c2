/* Links functions of one name that are in another file or object, or are spelled differently. */
#include "base/limits.h"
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
        if (!rule->warning)
            continue;
        const char *text =
            string_format(pool->scope, "%s [%s]", rule->warning, rule->citation.name);
        strings_add_once(pool->scope, &pool->warnings, text);
        if (rule->is_undecided)
            strings_add_once(pool->scope, &pool->doubts, text);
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
    /* An earlier step parted these on purpose: an address or a lambda's number now names another
     * function, or a diff has two static functions of one name. */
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

/* Whether these functions of one key are one routine in one build, and its spellings in the other.
 */
static bool are_spellings(Pool *pool, const Keyed *run, size_t count)
{
    size_t on_side[SIDES] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Function *a = pool->open.items[run[i].item]->function;
        on_side[a->side]++;
        for (size_t j = 0; j < i; j++) {
            const Function *b = pool->open.items[run[j].item]->function;
            if (a->name == b->name || (a->side == b->side && a->object != b->object) ||
                pool_veto(pool, pool->open.items[run[i].item], pool->open.items[run[j].item]))
                return false;
        }
    }
    return on_side[BASE] == 1 || on_side[CANDIDATE] == 1;
}

static void link_run(Pool *pool, const Keyed *run, size_t count)
{
    Link *link = pool_keep(pool, (Link){MATCH_NAME, .ground = GROUND_NORMALISED});
    Node *leader = pool->open.items[run[0].item];
    for (size_t i = 1; i < count; i++) {
        cite_rewrites(pool, leader->function, pool->open.items[run[i].item]->function, link);
        pool_link(pool, leader, pool->open.items[run[i].item], link);
    }
}

/* A routine can have several spellings in one build, such as its variants for each CPU. */
static void link_spellings(Pool *pool)
{
    Scope *scratch = scope_child(pool->scope);
    Index index = {0};
    for (uint32_t i = 0; i < pool->open.count; i++) {
        const Node *node = pool->open.items[i];
        if (node_is_single(node))
            VEC_PUSH(scratch, index, (Keyed){name_record(node->function->key)->hash, i, 0});
    }
    index_sort(scratch, &index);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        size_t count = end - start;
        if (count > SIDES && count <= LIMIT_CANDIDATES &&
            are_spellings(pool, index.items + start, count))
            link_run(pool, index.items + start, count);
    }
    scope_free(scratch);
}

void link_by_name(Pool *pool)
{
    if (!pool_sweep(pool))
        return;
    link_spellings(pool);
    link_exactly(pool, &(ExactStep){pool, give_key, rank});
}
