/* Stage 3: names that differ in one part, with cost as support. */
#include "pair/distinct.h"
#include "pair/evidence.h"
#include "pair/matcher.h"
#include "pair/stages.h"

/* Several keys, from narrow to wide, so that a crowd under one does not hide a match under another.
 */
static void give_part_keys(const Name *name, uint64_t salt, Keys *keys)
{
    uint64_t leaf = hash_mix(salt, hash_string(name->leaf));
    uint64_t type = hash_string(name->type);
    uint64_t arguments = hash_mix(hash_string(name->generics), hash_string(name->signature));
    const char *colon = strchr(name->module, ':');
    keys_add(keys, leaf);
    keys_add(keys,
             hash_mix(hash_mix(hash_mix(leaf, type), arguments), hash_string(colon ? colon : "")));
    keys_add(keys, hash_mix(hash_mix(leaf, type), 1));
    keys_add(keys, hash_mix(hash_mix(leaf, hash_string(name->module)), 2));
}

/* A C name has its module in its first words, so what follows each underscore is a key. */
static void give_word_keys(const char *leaf, uint64_t salt, Keys *keys)
{
    enum { MOST_WORDS = 4 };
    const char *at = leaf;
    for (size_t i = 0; i < MOST_WORDS && (at = strchr(at, '_')); i++) {
        keys_add(keys, hash_mix(salt, hash_string(++at)));
        keys_add(keys, hash_mix(salt, hash_bytes(leaf, (size_t)(at - 1 - leaf))));
    }
}

static void give_name_keys(Board *board, Node *node, uint64_t salt, Keys *keys)
{
    if (name_is_address(node->function->key))
        return;
    const Name *name = board_parse(board, node)->parts;
    give_part_keys(name, salt, keys);
    if (!*name->type)
        give_word_keys(name->leaf, salt, keys);
    if (salt)
        keys_add(keys, salt);
}

static void give_exact_keys(Board *board, void *context, Node *node, Keys *keys)
{
    (void)context;
    give_name_keys(board, node, (uint64_t)node->size, keys);
}

void structure_give_keys(Board *board, void *context, Node *node, Keys *keys)
{
    (void)context;
    if (node_is_single(node))
        give_name_keys(board, node, 0, keys);
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    (void)context;
    return evidence_score(board, base, candidate, NULL, link);
}

size_t stage_structure(Board *board, bool exact)
{
    return match_all(board, &(Pass){MATCH_STRUCTURE, NULL,
                                    exact ? give_exact_keys : structure_give_keys, judge});
}

static void link_if_cancelling(Board *board, const Keyed *run, size_t count)
{
    int64_t net = 0;
    Node *leader = board->pool.items[run[0].item];
    for (size_t i = 0; i < count; i++) {
        const Node *node = board->pool.items[run[i].item];
        net += side_signed(node_side(node), node->size);
        if (i && distinct_veto(board, leader, node))
            return;
    }
    const Link *link =
        link_new(board, MATCH_STRUCTURE,
                 "the names differ only in a lambda's number, and their changes cancel");
    for (size_t i = 1; count_abs(net) <= board->builds->sides[BASE].cut_off && i < count; i++)
        board_link(board, leader, board->pool.items[run[i].item], link);
}

/* In a diff, a number that passed to another lambda shows only the difference of the two. */
void stage_renumbered(Board *board)
{
    if (!board->builds->is_diff || !board_sweep(board))
        return;
    Index index = {0};
    for (uint32_t i = 0; i < board->pool.count; i++)
        if (name_is_numbered(board->pool.items[i]->function->key))
            VEC_PUSH(board->scope, index,
                     (Keyed){name_hash_unnumbered(board->pool.items[i]->function->key), i, 0});
    index_sort(board->scope, &index);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        link_if_cancelling(board, index.items + start, end - start);
    }
}
