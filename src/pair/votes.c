/* Stage 4: a replacement that sure pairs agree on is applied to the rest, inside generics too. */
#include "pair/evidence.h"
#include "pair/respelling.h"
#include "pair/stages.h"

/* Agreement is settled long before this many pairs of one board have been heard. */
enum { VOTES_TO_CARRY = 2, MOST_VOTERS = 20000 };

typedef struct {
    Rename rename;
    size_t votes;
    bool is_hinted;
} Motion;

typedef struct {
    Respelling respelling;
    Table motions;
} Ballot;

static Motion *motion_put(const Board *board, Ballot *ballot, Rename rename)
{
    const uint64_t key[] = {hash_string(rename.from), hash_string(rename.to)};
    Slot *slot = table_put(&ballot->motions, key, sizeof key);
    if (!slot->value) {
        Motion *motion = slot->value = NEW(board->scope, Motion, 1);
        motion->rename = rename;
        synonyms_add(ballot->respelling.synonyms, rename, motion);
    }
    return slot->value;
}

static void count_votes(const Board *board, Ballot *ballot)
{
    for (size_t i = 0; i < board->linked.count && i < MOST_VOTERS; i++) {
        const Node *base = board->linked.items[i];
        if (!base->link->is_sure || name_is_address(base->function->key) ||
            name_hash_unnumbered(base->function->key) ==
                name_hash_unnumbered(base->next->function->key))
            continue;
        Renames renames =
            words_replaced(board->scope, base->function->key, base->next->function->key);
        for (size_t j = 0; j < renames.count; j++)
            motion_put(board, ballot, renames.items[j])->votes++;
    }
    for (size_t i = 0; board->options.hints && i < board->options.hints->count; i++)
        motion_put(board, ballot, board->options.hints->items[i])->is_hinted = true;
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
    Origins motions = synonyms_origins(ballot->respelling.synonyms, board->scope,
                                       base->function->key, candidate->function->key);
    bool is_carried = true;
    for (size_t i = 0; i < motions.count; i++) {
        const Motion *motion = motions.items[i];
        is_carried &= motion->votes >= VOTES_TO_CARRY || motion->is_hinted;
    }
    /* A carried motion pairs whatever the costs; a single vote still needs their support. */
    Backing backing = {is_carried ? POINTS_TO_PAIR + 3 : POINTS_TO_PAIR - 1,
                       link ? describe(board, &motions) : ""};
    return evidence_score(board, base, candidate, &backing, link);
}

static const char *place_of(const Board *board, Node *node)
{
    const Name *name = board_parse(board, node)->parts;
    return string_format(board->scope, "%s::%s", name->module, name->type);
}

/* A function whose own name changed along with that of its type or module. */
static void give_place_key(Board *board, void *context, Node *node, Keys *keys)
{
    size_t before = keys->index.count;
    if (node_is_single(node))
        respelling_give_key(&((Ballot *)context)->respelling, place_of(board, node), keys);
    if (keys->index.count > before)
        keys->index.items[before].key =
            hash_mix(keys->index.items[before].key, (uint64_t)node->size);
}

static int judge_place(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Ballot *ballot = context;
    const char *from = place_of(board, base);
    const char *to = place_of(board, candidate);
    if (!respelling_joins(&ballot->respelling, from, to))
        return 0;
    Origins motions = synonyms_origins(ballot->respelling.synonyms, board->scope, from, to);
    Backing backing = {POINTS_TO_PAIR - 3, link ? describe(board, &motions) : ""};
    return evidence_score(board, base, candidate, &backing, link);
}

size_t stage_votes(Board *board)
{
    if (!board_sweep(board))
        return 0;
    Ballot ballot = {respelling_new(board->scope), {.scope = board->scope}};
    count_votes(board, &ballot);
    if (synonyms_are_empty(ballot.respelling.synonyms))
        return 0;
    size_t links = match_all(board, &(Pass){MATCH_VOTES, &ballot, give_key, judge});
    return links + match_once(board, &(Pass){MATCH_VOTES, &ballot, give_place_key, judge_place});
}
