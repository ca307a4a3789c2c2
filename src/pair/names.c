/* Stage 1: the same name, file and object; then the same name alone. */
#include "pair/matcher.h"
#include "pair/stages.h"

static void node_add(Board *board, const Function *base, const Function *candidate)
{
    Node *node = &board->nodes[board->node_count++];
    int64_t delta = (candidate ? candidate->cost : 0) - (base ? base->cost : 0);
    *node = (Node){{base, candidate},
                   !candidate || (base && delta < 0) ? base : candidate,
                   count_abs(delta),
                   .leader = node,
                   .rank = board_number(board, node)};
    for (Side side = BASE; side < SIDES; side++)
        if (node->of[side])
            board->node_of[side][function_index(board->builds, node->of[side])] = node;
    if (delta)
        VEC_PUSH(board->scope, board->pool, node);
}

typedef struct {
    const Function *of[SIDES];
} Couple;

typedef VEC(Couple) Couples;

static Couples couple_by_identity(Scope *scratch, const Builds *builds)
{
    const Build *base = &builds->sides[BASE];
    const Build *candidate = &builds->sides[CANDIDATE];
    Couples couples = {0};
    for (size_t i = 0, j = 0; i < base->functions.count || j < candidate->functions.count;) {
        size_t in_base = i < base->functions.count ? base->functions.items[i].identity : SIZE_MAX;
        size_t in_candidate =
            j < candidate->functions.count ? candidate->functions.items[j].identity : SIZE_MAX;
        Couple couple = {{NULL, NULL}};
        if (in_base <= in_candidate)
            couple.of[BASE] = &base->functions.items[i++];
        if (in_candidate <= in_base)
            couple.of[CANDIDATE] = &candidate->functions.items[j++];
        VEC_PUSH(scratch, couples, couple);
    }
    return couples;
}

static bool is_positional(const Function *function)
{
    return function && (name_is_address(function->key) || name_is_numbered(function->key));
}

static bool is_unchanged(const Couple *couple)
{
    const Function *base = couple->of[BASE];
    const Function *candidate = couple->of[CANDIDATE];
    return base && candidate && base->cost == candidate->cost && base->calls == candidate->calls;
}

static uint64_t twin_key(const Function *function, Side side)
{
    return hash_mix(
        hash_mix(hash_mix(name_hash_unnumbered(function->key), (uint64_t)function->cost),
                 (uint64_t)function->calls),
        side);
}

/* An address or a lambda's number can pass to another function. The sign is that one of the two
 * has an exact twin on the other side, under another such name. */
static bool has_passed_on(const Table *unsettled, const Couple *couple)
{
    if (!couple->of[BASE] || !couple->of[CANDIDATE] || is_unchanged(couple) ||
        !is_positional(couple->of[BASE]))
        return false;
    for (Side side = BASE; side < SIDES; side++) {
        uint64_t key = twin_key(couple->of[side], side_other(side));
        if (table_get(unsettled, &key, sizeof key))
            return true;
    }
    return false;
}

void stage_same_identity(Board *board)
{
    Scope *scratch = scope_child(board->scope);
    Couples couples = couple_by_identity(scratch, board->builds);
    Table unsettled = {.scope = scratch};
    for (size_t i = 0; i < couples.count; i++) {
        for (Side side = BASE; side < SIDES && !is_unchanged(&couples.items[i]); side++) {
            const Function *function = couples.items[i].of[side];
            if (is_positional(function))
                table_put(&unsettled, &(uint64_t){twin_key(function, side)}, sizeof(uint64_t));
        }
    }
    size_t count = couples.count;
    for (size_t i = 0; i < couples.count; i++)
        count += has_passed_on(&unsettled, &couples.items[i]);
    board->nodes = NEW(board->scope, Node, count);
    for (Side side = BASE; side < SIDES; side++)
        board->node_of[side] =
            NEW(board->scope, Node *, board->builds->sides[side].functions.count);
    for (size_t i = 0; i < couples.count; i++) {
        const Couple *couple = &couples.items[i];
        if (has_passed_on(&unsettled, couple)) {
            node_add(board, couple->of[BASE], NULL);
            node_add(board, NULL, couple->of[CANDIDATE]);
        } else {
            node_add(board, couple->of[BASE], couple->of[CANDIDATE]);
        }
    }
    scope_free(scratch);
}

static void give_key(Board *board, void *context, Node *node, Keys *keys)
{
    (void)board, (void)context;
    if (node_is_single(node) && !name_is_address(node->function->key))
        keys_add(keys, hash_string(node->function->key));
}

static void explain(Board *board, const Function *base, const Function *candidate, Link *link)
{
    link->reason = base->name == candidate->name ? "the same name, in another file or object"
                                                 : "the same name once normalised";
    const Rules *rewrites = &board->rules->of[RULE_REWRITE];
    for (size_t i = 0; base->name != candidate->name && i < rewrites->count; i++) {
        const Rule *rule = rewrites->items[i];
        if (rule->merges || !(citations_have(base->rewrites, &rule->citation) ||
                              citations_have(candidate->rewrites, &rule->citation)))
            continue;
        citations_add(board->scope, &link->rules, &rule->citation);
        if (rule->warning)
            strings_add_once(
                board->scope, &board->warnings,
                string_format(board->scope, "%s [%s]", rule->warning, rule->citation.name));
    }
}

static int judge(Board *board, void *context, Node *base_node, Node *candidate_node, Link *link)
{
    (void)context;
    const Function *base = base_node->function;
    const Function *candidate = candidate_node->function;
    /* These were parted on purpose: a number that passed on, or in a diff, statics of one name. */
    if (base->key != candidate->key || base->identity == candidate->identity ||
        (board->builds->is_diff && base->name == candidate->name))
        return 0;
    if (link)
        explain(board, base, candidate, link);
    return 1 + 8 * (base->name == candidate->name) + 4 * (base->object == candidate->object) +
           2 * string_equal(path_base(base->file), path_base(candidate->file)) +
           (base->cost == candidate->cost);
}

void stage_same_name(Board *board)
{
    match_all(board, &(Pass){MATCH_NAME, NULL, give_key, judge});
}
