#include "pair/score/signature.h"

enum {
    BOTH_SIDES = 1U << BASE | 1U << CANDIDATE,
    /* A change to more names than this seldom comes twice, and keeping their signatures in the
     * table would add a fifth to the peak of memory. */
    MOST_KEPT = 4096,
};

static Signature *signature_new(Scope *scope, const Rarities *rarities, Node *node, bool keeps)
{
    const Function *function = node->function;
    Signature *signature = NEW(scope, Signature, 1);
    signature->node = node;
    signature->file =
        string_equal(function->file, UNKNOWN_FILE) ? 0 : name_record(function->file)->hash;
    signature->name = signature_name(scope, rarities, function->key, keeps);
    signature_body(scope, node, &signature->body);
    return signature;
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

Signatures signatures_new(Scope *scope, const Pool *pool, const Rarities *rarities)
{
    Signatures signatures = {0};
    Scope *scratch = scope_child(scope);
    Table sizes = sizes_of_open(scratch, pool);
    for (size_t i = 0; i < pool->open.count; i++) {
        Node *node = pool->open.items[i];
        bool is_offset = table_get(&sizes, &node->size, sizeof node->size)->number == BOTH_SIDES;
        if ((!node_is_single(node) && !is_offset) ||
            string_equal(node->function->key, UNKNOWN_FILE))
            continue;
        Signature *signature = signature_new(scope, rarities, node, pool->open.count <= MOST_KEPT);
        if (!signature->name->is_malformed)
            VEC_PUSH(scope, signatures, signature);
    }
    scope_free(scratch);
    signatures_find_namesakes(scope, &signatures);
    signatures_find_places(scope, pool, &signatures);
    return signatures;
}

/* Of its words, line costs, callers and callees, only this many each are keys. */
enum { MOST_OF_A_KIND = 6 };

typedef enum {
    KEY_COST,
    KEY_COST_AND_LEAF,
    KEY_COST_AND_CALLS,
    KEY_CALLS,
    KEY_LEAF,
    KEY_METHOD,
    KEY_METHOD_AND_ARGUMENTS,
    KEY_PATH,
    KEY_OWNER,
    KEY_WORD,
    KEY_FILE,
    KEY_GAP,
    KEY_ALL_LINES,
    KEY_LINE,
    KEY_CALLER,
    KEY_SLOT,
    KEY_CALLEE,
    KEY_NEIGHBOURS,
} KeyKind;

static void give(Keys *keys, KeyKind kind, uint64_t first, uint64_t second)
{
    keys_add(keys, hash_mix(hash_mix(kind, first), second));
}

static void give_name_keys(const Signature *signature, Keys *keys)
{
    const NameSignature *name = signature->name;
    uint64_t leaf = name->hashes[NAME_LEAF];
    uint64_t method = name->hashes[NAME_METHOD];
    give(keys, KEY_LEAF, leaf, 0);
    if (name->owner)
        give(keys, KEY_OWNER, name->owner, 0);
    if (name->rarities[PART_ARGUMENTS])
        give(keys, KEY_PATH, name->hashes[NAME_PATH], 0);
    size_t given[PARTS] = {0};
    for (size_t i = 0; i < name->word_count; i++) {
        const NameWord *word = &name->words[i];
        if (word->parts & 1U << PART_LEAF && given[PART_LEAF]++ < MOST_OF_A_KIND)
            give(keys, KEY_WORD, word->hash, 0);
        if (word->parts == 1U << PART_ARGUMENTS && given[PART_ARGUMENTS]++ < MOST_OF_A_KIND)
            give(keys, KEY_METHOD_AND_ARGUMENTS, method, word->hash);
    }
}

static void give_source_keys(const Signature *signature, Keys *keys)
{
    const BodySignature *body = &signature->body;
    give(keys, KEY_FILE, signature->file, 0);
    if (signature->place.around[0])
        give(keys, KEY_GAP, signature->place.around[0]->rank, 0);
    for (size_t i = 0; i < body->place_count && i < MOST_OF_A_KIND / 2; i++)
        give(keys, KEY_LINE, (uint64_t)body->places[body->place_count - 1 - i].cost, 0);
}

static uint64_t give_neighbour_keys(const Neighbours *neighbours, KeyKind kind, Keys *keys)
{
    uint64_t all = 0;
    for (size_t i = 0; i < neighbours->count; i++) {
        const Neighbour *neighbour = &neighbours->items[i];
        all = hash_mix(all, neighbour->group);
        if (i < MOST_OF_A_KIND)
            give(keys, kind, neighbour->group, 0);
        if (i < MOST_OF_A_KIND && kind == KEY_CALLER)
            give(keys, KEY_SLOT, neighbour->group, neighbour->before);
    }
    return all;
}

static void give_wide_keys(const Signature *signature, Keys *keys)
{
    const Function *function = signature->node->function;
    give(keys, KEY_COST, (uint64_t)function->cost, 0);
    if (!signature->name->is_address)
        give_name_keys(signature, keys);
    if (signature->file)
        give_source_keys(signature, keys);
    if (function->calls)
        give(keys, KEY_CALLS, (uint64_t)function->calls, 0);
    uint64_t callers = give_neighbour_keys(&signature->callers, KEY_CALLER, keys);
    uint64_t callees = give_neighbour_keys(&signature->callees, KEY_CALLEE, keys);
    if (signature->callers.count + signature->callees.count > 1)
        give(keys, KEY_NEIGHBOURS, callers, callees);
}

void signature_give_keys(const Signature *signature, bool only_narrow, Keys *keys)
{
    const NameSignature *name = signature->name;
    const Function *function = signature->node->function;
    if (!name->is_address)
        give(keys, KEY_COST_AND_LEAF, name->hashes[NAME_LEAF], (uint64_t)signature->node->size);
    if (!node_is_single(signature->node))
        return;
    if (name->has_type)
        give(keys, KEY_METHOD, name->hashes[NAME_METHOD], 0);
    if (signature->body.cost_count > 1)
        give(keys, KEY_ALL_LINES, signature->body.all_costs, 0);
    if (function->calls)
        give(keys, KEY_COST_AND_CALLS, (uint64_t)function->cost, (uint64_t)function->calls);
    if (!only_narrow)
        give_wide_keys(signature, keys);
}
