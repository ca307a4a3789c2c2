#include "authoring/suggest_pairs.h"

#include "authoring/rule_text.h"
#include "findings/link_words.h"
#include "names/words.h"

static bool is_inferred(const Group *group)
{
    return group->link && group->link->match >= MATCH_STRUCTURE &&
           group->link->match != MATCH_INLINING;
}

static uint64_t hash_of(const Function *const *members, size_t count, bool is_near_miss)
{
    uint64_t hash = is_near_miss;
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash_mix(hash, members[i]->side), hash_string(members[i]->name));
    return hash;
}

InferredPair *inferred_find(const InferredPairs *pairs, const Group *group)
{
    uint64_t hash = hash_of(group->members, is_inferred(group) ? group->member_count : 0, false);
    const Slot *slot = table_get(&pairs->by_names, &hash, sizeof hash);
    return slot ? slot->value : NULL;
}

/* The one function of each side that lost or gained the cost, or NULL where there are several. Of
 * one that is in the group on both sides, only the dearer side counts. */
static void find_ends(Scope *scratch, const Function *const *members, size_t count,
                      const Function *ends[SIDES])
{
    Table dearest = {.scope = scratch};
    for (size_t i = 0; count > 2 && i < count; i++) {
        Slot *slot = table_put(&dearest, &members[i]->identity, sizeof members[i]->identity);
        if (!slot->value || members[i]->cost > ((const Function *)slot->value)->cost)
            slot->value = (void *)members[i];
    }
    size_t found[SIDES] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = table_get(&dearest, &members[i]->identity, sizeof members[i]->identity);
        if (!slot || ((const Function *)slot->value)->cost == members[i]->cost)
            ends[members[i]->side] = found[members[i]->side]++ ? NULL : members[i];
    }
}

static InferredPair *pair_new(Scope *scope, const Function *const *members, size_t count)
{
    Scope *scratch = scope_child(scope);
    InferredPair *pair = NEW(scope, InferredPair, 1);
    Table seen = {.scope = scratch};
    for (size_t i = 0; i < count; i++)
        if (!table_put_string(&seen, members[i]->name)->number++)
            VEC_PUSH(scope, pair->names, string_copy(scope, members[i]->name));
    const Function *ends[SIDES] = {NULL, NULL};
    find_ends(scratch, members, count, ends);
    pair->way = BY_GROUP;
    if (ends[BASE] && ends[CANDIDATE] && ends[BASE]->key != ends[CANDIDATE]->key &&
        rule_text_is_plain(scratch, ends[BASE]->key) &&
        rule_text_is_plain(scratch, ends[CANDIDATE]->key)) {
        pair->whole =
            (Rename){string_copy(scope, ends[BASE]->key), string_copy(scope, ends[CANDIDATE]->key)};
        Renames parts = words_replaced(scratch, pair->whole.from, pair->whole.to);
        for (size_t i = 0; i < parts.count; i++)
            VEC_PUSH(scope, pair->parts,
                     (Rename){string_copy(scope, parts.items[i].from),
                              string_copy(scope, parts.items[i].to)});
        pair->way = BY_PARTS;
    }
    scope_free(scratch);
    return pair;
}

static InferredPair *add_use(InferredPairs *pairs, InferredList *list,
                             const Function *const *members, size_t count)
{
    uint64_t hash = hash_of(members, count, list == &pairs->near_misses);
    Slot *slot = table_put(&pairs->by_names, &hash, sizeof hash);
    if (!slot->value) {
        slot->value = pair_new(pairs->by_names.scope, members, count);
        VEC_PUSH(pairs->by_names.scope, *list, slot->value);
    }
    InferredPair *pair = slot->value;
    pair->uses++;
    return pair;
}

/* Nothing checks a guess, so its rule names these two functions and no others. */
static void add_near_miss(Scope *scratch, InferredPairs *pairs, const Link *hint)
{
    InferredPair *pair = add_use(pairs, &pairs->near_misses, hint->of, SIDES);
    pair->way = pair->whole.from ? BY_WHOLE_NAMES : BY_GROUP;
    if (!pair->evidence)
        pair->evidence = string_copy(pairs->by_names.scope, hint_evidence(scratch, hint));
}

bool inferred_add(InferredPairs *pairs, const Pairing *pairing)
{
    Scope *scope = pairs->by_names.scope;
    Scope *scratch = scope_child(scope);
    bool has_any = false;
    for (size_t i = 0; i < pairing->groups.count; i++) {
        const Group *group = &pairing->groups.items[i];
        /* The groups of both functions have the hint. */
        if (group->hint && hint_partner(group)->side == CANDIDATE)
            add_near_miss(scratch, pairs, group->hint);
        if (!is_inferred(group))
            continue;
        InferredPair *pair = add_use(pairs, &pairs->made, group->members, group->member_count);
        if (!pair->evidence)
            pair->evidence = string_copy(scope, link_reason(scratch, group));
        has_any = true;
    }
    scope_free(scratch);
    return has_any;
}
