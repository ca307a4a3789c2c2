/* A program that switches from one family of functions to another, sha256_* to sha512_*, looks just
 * like a rename: the same callers, the same calls, one word changed. But a rename leaves most costs
 * as they were. So each changed word is judged on all the pairs that it would make, and where most
 * of them differ in cost none is paired, not even those that happen to be equal. */
#include "base/index.h"
#include "base/limits.h"
#include "pair/evidence.h"
#include "pair/stages.h"

enum { AGREES_WITHIN = 3, DIFFERS_BEYOND = 10 };

typedef struct {
    size_t agreeing, differing;
    int64_t agreeing_cost, differing_cost;
} Tally;

typedef struct {
    Node *nodes[SIDES];
    const Tally *tally;
} Lookalike;

typedef struct {
    Scope *scope;
    Table tallies;
    VEC(Lookalike) lookalikes;
} Survey;

/* Keys a node once for each word of its path, by all the other words. The detail is the word. */
static void add_keys(Scope *scope, Index *index, const char *skeleton, uint32_t item)
{
    size_t first = index->count;
    uint64_t whole = 0;
    for (const char *at = skeleton; *at; at += *at != '\0') {
        const char *word = at;
        while (char_is_alnum(*at))
            at++;
        if (at == word)
            continue;
        uint64_t hash = hash_bytes(word, (size_t)(at - word));
        uint64_t placed = hash_mix(hash, index->count - first);
        whole += placed;
        VEC_PUSH(scope, *index, (Keyed){placed, item, (uint32_t)hash});
    }
    if (index->count == first + 1)
        index->count = first;
    for (size_t i = first; i < index->count; i++)
        index->items[i].key = hash_mix(whole - index->items[i].key, i - first);
}

static void survey_pair(Survey *survey, Node *base, Node *candidate, const uint32_t words[SIDES])
{
    Slot *slot = table_put(&survey->tallies, words, SIDES * sizeof *words);
    if (!slot->value)
        slot->value = NEW(survey->scope, Tally, 1);
    Tally *tally = slot->value;
    int64_t cost = count_min(base->size, candidate->size);
    if (count_within(base->size, candidate->size, AGREES_WITHIN)) {
        tally->agreeing++;
        tally->agreeing_cost = count_add_capped(tally->agreeing_cost, cost);
    } else if (!count_within(base->size, candidate->size, DIFFERS_BEYOND)) {
        tally->differing++;
        tally->differing_cost = count_add_capped(tally->differing_cost, cost);
    }
    VEC_PUSH(survey->scope, survey->lookalikes, (Lookalike){{base, candidate}, tally});
}

static bool is_swap(const Board *board, const Lookalike *lookalike)
{
    const Tally *tally = lookalike->tally;
    if (tally->agreeing_cost >= tally->differing_cost / 4)
        return false;
    if (words_differ_in_digits(board_parse(board, lookalike->nodes[BASE])->parts->skeleton,
                               board_parse(board, lookalike->nodes[CANDIDATE])->parts->skeleton))
        return tally->agreeing <= 2 * tally->differing;
    return tally->differing >= 2 && tally->differing > tally->agreeing;
}

/* Only a pair that is alone under its key is counted: the instances of a template would otherwise
 * be tried against each other, and differ. */
static void survey_run(Board *board, Survey *survey, const Keyed *run, size_t count)
{
    size_t bases = run_bases(run, count);
    if (bases * (count - bases) > LIMIT_CANDIDATES)
        return;
    for (size_t i = 0; i < bases; i++) {
        for (size_t j = bases; j < count; j++) {
            size_t alike = 0;
            for (size_t k = 0; k < count; k++)
                alike += run[k].detail == run[i].detail || run[k].detail == run[j].detail;
            if (alike == 2 && run[i].detail != run[j].detail)
                survey_pair(survey, board->pool.items[run[i].item],
                            board->pool.items[pool_place(run[j].item)],
                            (uint32_t[]){run[i].detail, run[j].detail});
        }
    }
}

void stage_find_siblings(Board *board)
{
    if (!board_sweep(board))
        return;
    Scope *scratch = scope_child(board->scope);
    Index index = {0};
    for (uint32_t i = 0; i < board->pool.count; i++) {
        Node *node = board->pool.items[i];
        if (node_is_single(node))
            add_keys(scratch, &index, board_parse(board, node)->parts->skeleton,
                     pool_item(board, i));
    }
    index_sort(scratch, &index);
    Survey survey = {scratch, .tallies = {.scope = scratch}};
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        survey_run(board, &survey, index.items + start, end - start);
    }
    for (size_t i = 0; i < survey.lookalikes.count; i++)
        if (is_swap(board, &survey.lookalikes.items[i]))
            table_put(&board->siblings, survey.lookalikes.items[i].nodes,
                      sizeof survey.lookalikes.items[i].nodes);
    scope_free(scratch);
}
