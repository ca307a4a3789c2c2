#include "pair/keys.h"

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

static void give_name_keys(const Portrait *portrait, Keys *keys)
{
    const NamePortrait *name = &portrait->name;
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

static void give_source_keys(const Portrait *portrait, Keys *keys)
{
    const BodyPortrait *body = &portrait->body;
    give(keys, KEY_FILE, portrait->file, 0);
    if (portrait->place.around[0])
        give(keys, KEY_GAP, portrait->place.around[0]->rank, 0);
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

static void give_wide_keys(const Portrait *portrait, Keys *keys)
{
    const Function *function = portrait->node->function;
    give(keys, KEY_COST, (uint64_t)function->cost, 0);
    if (!portrait->name.is_address)
        give_name_keys(portrait, keys);
    if (portrait->file)
        give_source_keys(portrait, keys);
    if (function->calls)
        give(keys, KEY_CALLS, (uint64_t)function->calls, 0);
    uint64_t callers = give_neighbour_keys(&portrait->callers, KEY_CALLER, keys);
    uint64_t callees = give_neighbour_keys(&portrait->callees, KEY_CALLEE, keys);
    if (portrait->callers.count + portrait->callees.count > 1)
        give(keys, KEY_NEIGHBOURS, callers, callees);
}

void portrait_give_keys(const Portrait *portrait, bool only_narrow, Keys *keys)
{
    const NamePortrait *name = &portrait->name;
    const Function *function = portrait->node->function;
    if (!name->is_address)
        give(keys, KEY_COST_AND_LEAF, name->hashes[NAME_LEAF], (uint64_t)portrait->node->size);
    if (!node_is_single(portrait->node))
        return;
    if (name->has_type)
        give(keys, KEY_METHOD, name->hashes[NAME_METHOD], 0);
    if (portrait->body.cost_count > 1)
        give(keys, KEY_ALL_LINES, portrait->body.all_costs, 0);
    if (function->calls)
        give(keys, KEY_COST_AND_CALLS, (uint64_t)function->cost, (uint64_t)function->calls);
    if (!only_narrow)
        give_wide_keys(portrait, keys);
}
