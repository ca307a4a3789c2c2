/* Stage 4: a replacement that sure pairs agree on is applied to the rest, inside generics too. */
#include "pair/evidence.h"
#include "pair/relation.h"
#include "pair/respelling.h"
#include "pair/stages.h"

/* Agreement is settled long before this many pairs of one board have been heard. */
enum { VOTES_TO_CARRY = 2, MOST_VOTERS = 20000, MOST_OTHER_CHANGES = 2 };

typedef struct {
    Rename rename;
    size_t votes;
    size_t lookalikes;
    bool is_hinted;
} Motion;

typedef struct {
    Scope *scope; /* Lasts for one stage. */
    Respelling respelling;
    Table motions;
    Table heard;  /* The pairs of lookalikes... */
    Table voices; /* ...and how many of them agree on each rename. */
} Ballot;

static Motion *motion_put(Ballot *ballot, Rename rename)
{
    Slot *slot = rename_put(&ballot->motions, rename);
    if (!slot->value) {
        Motion *motion = slot->value = NEW(ballot->scope, Motion, 1);
        motion->rename = rename;
        synonyms_add(ballot->respelling.synonyms, rename, motion);
    }
    return slot->value;
}

static void count_votes(const Board *board, Ballot *ballot)
{
    for (size_t i = 0; i < board->linked.count && i < MOST_VOTERS; i++) {
        const Node *base = board->linked.items[i];
        if (!base->link->is_sure || name_is_address(base->function->key))
            continue;
        Renames renames =
            words_replaced(ballot->scope, base->function->key, base->next->function->key);
        for (size_t j = 0; j < renames.count; j++)
            motion_put(ballot, renames.items[j])->votes++;
    }
    for (size_t i = 0; board->options.hints && i < board->options.hints->count; i++)
        motion_put(ballot, board->options.hints->items[i])->is_hinted = true;
}

/* Lookalikes of nearly equal cost, none of them sure by itself, vote too if they agree. */
static int hear_lookalike(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    enum { AGREES_WITHIN = 3, SMALLEST_COST = 20 };
    Ballot *ballot = context;
    Node *pair[] = {base, candidate};
    if (link || count_min(base->size, candidate->size) < SMALLEST_COST ||
        !count_within(base->size, candidate->size, AGREES_WITHIN) ||
        table_get(&board->siblings, pair, sizeof pair) ||
        table_count(&ballot->heard) >= MOST_VOTERS ||
        table_put(&ballot->heard, pair, sizeof pair)->number++)
        return 0;
    Relation relation =
        relation_of(base->parsed, candidate->parsed, base->function->key, candidate->function->key);
    if (relation < RELATION_MODULE || relation > RELATION_LAST_WORD ||
        base->parsed->parts->is_malformed || candidate->parsed->parts->is_malformed)
        return 0;
    Renames renames = words_replaced(ballot->scope, base->function->key, candidate->function->key);
    if (renames.count != 1)
        return 0;
    size_t voices = ++rename_put(&ballot->voices, renames.items[0])->number;
    if (voices >= VOTES_TO_CARRY)
        motion_put(ballot, renames.items[0])->lookalikes = voices;
    return 0;
}

static bool is_carried(const Motion *motion)
{
    return motion->votes + motion->lookalikes >= VOTES_TO_CARRY || motion->is_hinted;
}

static void give_key(Board *board, void *context, Node *node, Keys *keys)
{
    (void)board;
    respelling_give_key(&((Ballot *)context)->respelling, node->function->key, keys);
}

static const char *describe(const Board *board, const Origins *motions)
{
    Text text = {.scope = board->scope};
    for (size_t i = 0; i < motions->count; i++) {
        const Motion *motion = motions->items[i];
        text_separate(&text, "; ");
        text_addf(&text, "%s became %s in ", motion->rename.from, motion->rename.to);
        if (motion->votes)
            text_addf(&text, "%s sure pair%s", COUNT(motion->votes), PLURAL(motion->votes));
        else if (motion->lookalikes)
            text_addf(&text, "%s pairs of like cost", COUNT(motion->lookalikes));
        else
            text_add(&text, "another scenario");
    }
    return text_string(&text);
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Ballot *ballot = context;
    if (!respelling_joins(&ballot->respelling, base->function->key, candidate->function->key))
        return 0;
    Origins motions = synonyms_origins(ballot->respelling.synonyms, ballot->scope,
                                       base->function->key, candidate->function->key);
    bool are_carried = true;
    for (size_t i = 0; i < motions.count; i++)
        are_carried &= is_carried(motions.items[i]);
    /* A carried motion pairs whatever the costs; a single vote still needs their support. */
    Backing backing = {are_carried ? POINTS_TO_PAIR + 3 : POINTS_TO_PAIR - 1,
                       link ? describe(board, &motions) : ""};
    return evidence_score(board, base, candidate, &backing, link);
}

static const char *place_of(const Board *board, const Ballot *ballot, Node *node)
{
    const Name *name = board_parse(board, node)->parts;
    return string_format(ballot->scope, "%s::%s", name->module, name->type);
}

/* A function whose own name changed along with that of its type or module. */
static void give_place_key(Board *board, void *context, Node *node, Keys *keys)
{
    size_t before = keys->index.count;
    if (node_is_single(node))
        respelling_give_key(&((Ballot *)context)->respelling, place_of(board, context, node), keys);
    if (keys->index.count > before)
        keys->index.items[before].key =
            hash_mix(keys->index.items[before].key, (uint64_t)node->size);
}

static int judge_place(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Ballot *ballot = context;
    const char *from = place_of(board, ballot, base);
    const char *to = place_of(board, ballot, candidate);
    if (!respelling_joins(&ballot->respelling, from, to))
        return 0;
    Origins motions = synonyms_origins(ballot->respelling.synonyms, ballot->scope, from, to);
    Backing backing = {POINTS_TO_PAIR - 3, link ? describe(board, &motions) : ""};
    return evidence_score(board, base, candidate, &backing, link);
}

/* One path, with generics that differ by a carried replacement and by something else. */
static void give_path_key(Board *board, void *context, Node *node, Keys *keys)
{
    size_t before = keys->index.count;
    if (node_is_single(node))
        respelling_give_key(&((Ballot *)context)->respelling, node->function->key, keys);
    if (keys->index.count > before)
        keys->index.items[before].key = hash_string(board_parse(board, node)->parts->skeleton);
}

static int judge_path(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Ballot *ballot = context;
    Scope *scratch = scope_child(board->scope);
    Renames renames = words_replaced(scratch, base->function->key, candidate->function->key);
    const void *carried = NULL;
    size_t others = 0;
    for (size_t i = 0; i < renames.count; i++) {
        const Slot *slot = rename_get(&ballot->motions, renames.items[i]);
        if (slot && is_carried(slot->value))
            carried = slot->value;
        else
            others++;
    }
    scope_free(scratch);
    if (!carried || others > MOST_OTHER_CHANGES)
        return 0;
    Backing backing = {POINTS_TO_PAIR + 2, link ? describe(board, &(Origins){&carried, 1, 1}) : ""};
    int score = evidence_score(board, base, candidate, &backing, link);
    return score ? (int)(MOST_OTHER_CHANGES - others) * 4096 + score : 0;
}

size_t stage_votes(Board *board)
{
    if (!board_sweep(board))
        return 0;
    Scope *scope = scope_child(board->scope);
    Ballot ballot = {
        scope, respelling_new(scope), {.scope = scope}, {.scope = scope}, {.scope = scope}};
    count_votes(board, &ballot);
    match_once(board, &(Pass){MATCH_VOTES, &ballot, structure_give_keys, hear_lookalike});
    size_t links = 0;
    if (!synonyms_are_empty(ballot.respelling.synonyms)) {
        links += match_all(board, &(Pass){MATCH_VOTES, &ballot, give_key, judge});
        links += match_all(board, &(Pass){MATCH_VOTES, &ballot, give_path_key, judge_path});
        links += match_once(board, &(Pass){MATCH_VOTES, &ballot, give_place_key, judge_place});
    }
    scope_free(scope);
    return links;
}
