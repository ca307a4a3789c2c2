#include "pair/score/signature.h"

enum { BOTH_SIDES = 1U << BASE | 1U << CANDIDATE };

static Portrait *portrait_new(Scope *scope, const Chance *chance, Node *node)
{
    const Function *function = node->function;
    Portrait *portrait = NEW(scope, Portrait, 1);
    portrait->node = node;
    portrait->file = string_equal(function->file, UNKNOWN_FILE) ? 0 : hash_string(function->file);
    portrait_name(scope, chance, function->key, &portrait->name);
    portrait_body(scope, node, &portrait->body);
    return portrait;
}

/* The compiler merges identical functions, and Valgrind may show either name. So one that runs in
 * both builds can still lose cost to another, but then exactly as much as the other gains. */
static Table sizes_of_open(Scope *scope, const Pool *pool)
{
    Table sizes = {.scope = scope};
    for (size_t i = 0; i < pool->open.count; i++) {
        const Node *node = pool->open.items[i];
        table_put(&sizes, &node->size, sizeof node->size)->number |= 1U << node_side(node);
    }
    return sizes;
}

Portraits portraits_draw(Scope *scope, const Pool *pool, const Chance *chance)
{
    Portraits portraits = {0};
    Scope *scratch = scope_child(scope);
    Table sizes = sizes_of_open(scratch, pool);
    for (size_t i = 0; i < pool->open.count; i++) {
        Node *node = pool->open.items[i];
        bool is_offset = table_get(&sizes, &node->size, sizeof node->size)->number == BOTH_SIDES;
        if ((!node_is_single(node) && !is_offset) ||
            string_equal(node->function->key, UNKNOWN_FILE))
            continue;
        Portrait *portrait = portrait_new(scope, chance, node);
        if (!portrait->name.is_malformed)
            VEC_PUSH(scope, portraits, portrait);
    }
    scope_free(scratch);
    portraits_find_namesakes(scope, &portraits);
    portraits_place(scope, pool, &portraits);
    return portraits;
}
