#include "pair/matcher.h"

#include "base/limits.h"
#include "pair/distinct.h"

typedef struct {
    uint32_t partner; /* A place in the pool. */
    int score;
    bool is_tied;
} Best;

void keys_add(Keys *keys, uint64_t key)
{
    VEC_PUSH(keys->scope, keys->index, (Keyed){hash_mix(key, 0), keys->item, 0});
}

static void best_offer(Best *best, uint32_t partner, int score)
{
    if (score > best->score)
        *best = (Best){partner, score, false};
    else if (score == best->score && partner != best->partner)
        best->is_tied = true;
}

static void tell_verdict(Board *board, const Pass *pass, Node *base, Node *candidate,
                         const Rule *veto)
{
    Link link = {.match = pass->stage, ""};
    bool is_accepted = pass->judge(board, pass->context, base, candidate, &link) > 0;
    const char *outcome = is_accepted ? "lost: tied with another candidate, or beaten by one"
                                      : "lost: too little evidence";
    if (veto)
        outcome = string_format(board->scope, "lost: vetoed by %s (%s:%zu)", veto->citation.name,
                                veto->citation.file, veto->citation.line);
    /* A function that only shares an index key is no candidate worth telling of. */
    if (*link.reason && (is_accepted || count_within(base->size, candidate->size, 25) ||
                         link.match != MATCH_FINGERPRINT))
        board_tell(board, base, candidate, link.match, outcome, link.reason);
}

static void judge_pair(Board *board, const Pass *pass, Best *bests, uint32_t in_base,
                       uint32_t in_candidate)
{
    Node *base = board->pool.items[in_base];
    Node *candidate = board->pool.items[in_candidate];
    int score = pass->judge(board, pass->context, base, candidate, NULL);
    const Rule *veto = score > 0 ? distinct_veto(board, base, candidate) : NULL;
    if (board_is_watching(board, base, candidate))
        tell_verdict(board, pass, base, candidate, veto);
    if (veto)
        board_extras(board, base)->veto = board_extras(board, candidate)->veto = &veto->citation;
    if (score > 0 && !veto) {
        best_offer(&bests[in_base], in_candidate, score);
        best_offer(&bests[in_candidate], in_base, score);
    }
}

enum { SIDE_BIT = 1U << 30 };

uint32_t pool_item(const Board *board, uint32_t place)
{
    return place + (node_side(board->pool.items[place]) == BASE ? 0 : SIDE_BIT);
}

uint32_t pool_place(uint32_t item)
{
    return item % SIDE_BIT;
}

size_t run_bases(const Keyed *run, size_t count)
{
    size_t found = 0;
    while (found < count && run[found].item < SIDE_BIT)
        found++;
    return found;
}

static void judge_run(Board *board, const Pass *pass, Best *bests, const Keyed *run, size_t count)
{
    size_t bases = run_bases(run, count);
    if (bases * (count - bases) > LIMIT_CANDIDATES) {
        for (size_t i = 0; i < count; i++)
            board->pool.items[pool_place(run[i].item)]->was_crowded = true;
        return;
    }
    for (size_t i = 0; i < bases; i++)
        for (size_t j = bases; j < count; j++)
            judge_pair(board, pass, bests, run[i].item, pool_place(run[j].item));
}

static size_t link_mutual_bests(Board *board, const Pass *pass, const Best *bests)
{
    size_t links = 0;
    /* Every link is explained before any is made, since a link is evidence for its neighbours. */
    Scope *scratch = scope_child(board->scope);
    Link **made = NEW(scratch, Link *, board->pool.count);
    for (uint32_t i = 0; i < board->pool.count; i++) {
        const Best *theirs = &bests[bests[i].partner];
        if (node_side(board->pool.items[i]) != BASE || !bests[i].score || bests[i].is_tied ||
            theirs->is_tied || theirs->partner != i)
            continue;
        made[i] = link_new(board, pass->stage, "");
        pass->judge(board, pass->context, board->pool.items[i], board->pool.items[bests[i].partner],
                    made[i]);
        links++;
    }
    for (uint32_t i = 0; i < board->pool.count; i++)
        if (made[i])
            board_link(board, board->pool.items[i], board->pool.items[bests[i].partner], made[i]);
    scope_free(scratch);
    return links;
}

size_t match_once(Board *board, const Pass *pass)
{
    if (!board_sweep(board))
        return 0;
    Keys keys = {.scope = scope_child(board->scope)};
    for (uint32_t i = 0; i < board->pool.count; i++) {
        keys.item = pool_item(board, i);
        pass->give_keys(board, pass->context, board->pool.items[i], &keys);
    }
    index_sort(keys.scope, &keys.index);
    Best *bests = NEW(keys.scope, Best, board->pool.count);
    for (size_t start = 0, end; start < keys.index.count; start = end) {
        end = index_run_end(&keys.index, start);
        judge_run(board, pass, bests, keys.index.items + start, end - start);
    }
    size_t links = link_mutual_bests(board, pass, bests);
    scope_free(keys.scope);
    return links;
}

size_t match_all(Board *board, const Pass *pass)
{
    size_t links = 0;
    for (size_t round = 0, made = 1; made && round < LIMIT_ROUNDS; round++)
        links += made = match_once(board, pass);
    return links;
}
