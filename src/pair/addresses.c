/* Votes, for functions without names: code that is added in front of them moves them all by the
 * same distance. Functions of equal cost that agree on a distance are paired. */
#include <stdlib.h>

#include "pair/evidence.h"
#include "pair/matcher.h"
#include "pair/stages.h"

enum { VOTES_TO_CARRY = 2 };

typedef struct {
    Table distances; /* Each slot's number is its votes. */
    bool is_counting;
} Shifts;

static uint64_t distance_between(const Node *base, const Node *candidate)
{
    return strtoull(candidate->function->key, NULL, 16) - strtoull(base->function->key, NULL, 16);
}

static Slot *votes_for(Shifts *shifts, uint64_t distance)
{
    return table_put(&shifts->distances, &distance, sizeof distance);
}

static void give_key(Board *board, void *context, Node *node, Keys *keys)
{
    (void)board, (void)context;
    if (node_is_single(node) && name_is_address(node->function->key))
        keys_add(keys, hash_mix((uint64_t)node->size, (uint64_t)node->function->calls));
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Shifts *shifts = context;
    uint64_t distance = distance_between(base, candidate);
    Slot *slot = votes_for(shifts, distance);
    slot->number += shifts->is_counting && !link;
    if (shifts->is_counting || slot->number < VOTES_TO_CARRY)
        return 0;
    Backing backing = {POINTS_TO_PAIR - 1, ""};
    if (link)
        backing.reason =
            string_format(board->scope, "%zu unnamed functions moved by the same %s bytes",
                          slot->number, SIGNED((int64_t)distance));
    int votes = slot->number < 1000 ? (int)slot->number : 1000;
    return evidence_score(board, base, candidate, &backing, link) ? votes : 0;
}

size_t stage_address_shifts(Board *board)
{
    Shifts shifts = {{.scope = board->scope}, true};
    for (size_t i = 0; i < board->linked.count; i++) {
        const Node *base = board->linked.items[i];
        if (name_is_address(base->function->key) && name_is_address(base->next->function->key) &&
            node_side(base) == BASE)
            votes_for(&shifts, distance_between(base, base->next))->number++;
    }
    Pass pass = {MATCH_FINGERPRINT, &shifts, give_key, judge};
    match_once(board, &pass);
    shifts.is_counting = false;
    return match_all(board, &pass);
}
