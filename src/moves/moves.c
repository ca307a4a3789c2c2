/* Work that moved is conserved: what one function lost, another gained. With a call graph:
 *
 *  1. Each function that ran on one side only is dealt out to its nearest callers that ran on both.
 *     Such a caller is a home, and what it is dealt is a portion (move_portions.c).
 *  2. Homes are visited with callees first. A home also gets portions of its surviving callees: the
 *     calls that it makes on one side only, and their change in the calls that it makes on both.
 *     A wrapper that ran on one side only is offered to the function that it wrapped.
 *  3. A portion is netted in the home if the other side shows its work there (move_settle.c): its
 *     calls (move_calls.c), its source lines (move_lines.c), or its cost.
 *
 * Without a call graph, source lines (move_sources.c) and then files (move_files.c) are all there
 * is.
 *
 * Netting only changes which entry holds a cost. What does not cancel stays real. */
#include "moves/moves.h"

#include "base/table.h"
#include "graph/cycles.h"
#include "moves/files.h"
#include "moves/portions.h"
#include "moves/settle.h"
#include "moves/sources.h"

typedef struct {
    MoveBooks *books;
    const Table *decided; /* In a recount: the decisions, by home and group. */
    CallBalance *calls;
    Portions *folded;    /* By home: the portions of step 1. */
    Portions *left_over; /* By home: what was not netted in it, once it is settled. */
} MoveSearch;

static uint64_t decision_key(uint32_t home, uint32_t group)
{
    return (uint64_t)home << 32 | group;
}

static void follow_decision(const MoveDecision *decision, Portion *portion)
{
    portion->evidence = decision->evidence;
    portion->netted = count_scale(portion->amount, decision->netted, decision->offered);
}

static void follow_decisions(const Table *decided, uint32_t home, Portions *portions)
{
    for (size_t i = 0; i < portions->count; i++) {
        uint64_t key = decision_key(home, portions->items[i].group);
        const Slot *slot = table_get(decided, &key, sizeof key);
        const MoveDecision *decision = slot ? slot->value : NULL;
        if (decision && decision->side == portions->items[i].side)
            follow_decision(decision, &portions->items[i]);
    }
}

static void offer_all(const MoveSearch *search, uint32_t home, Portions *portions)
{
    portions_merge(search->books, home, portions);
    call_balance_begin(search->calls, home);
    for (size_t i = 0; i < portions->count; i++)
        call_balance_offer(search->calls, &portions->items[i]);
}

static void keep_left_over(Portions *portions)
{
    size_t kept = 0;
    for (size_t i = 0; i < portions->count; i++) {
        const Portion *old = &portions->items[i];
        if (old->amount > old->netted && (old->kind == PORTION_LONE || old->kind == PORTION_CALLS))
            portions->items[kept++] =
                (Portion){old->kind, old->group, old->side, .amount = old->amount - old->netted};
    }
    portions->count = kept;
}

static void settle_home(const MoveSearch *search, uint32_t home)
{
    MoveBooks *books = search->books;
    Scope *scratch = scope_child(books->scope);
    Portions portions = search->folded[home];
    offer_all(search, home, &portions);
    size_t folded = portions.count;
    SpareCallList spare = call_balance_spare(scratch, search->calls);
    for (size_t i = 0; i < spare.count; i++)
        portions_add_spare(books, home, &spare.items[i], &search->left_over[spare.items[i].callee],
                           &portions);
    portions_add_changes(books, home, &portions);
    portions_add_caller(books, home, &portions);
    if (portions.count > folded)
        offer_all(search, home, &portions);
    if (search->decided)
        follow_decisions(search->decided, home, &portions);
    else if (portions.count)
        moves_settle(scratch, books, search->calls, home, &portions);
    books_record(books, home, &portions);
    keep_left_over(&portions);
    search->left_over[home] = portions;
    scope_free(scratch);
}

static void search_by_calls(MoveBooks *books, const Table *decided)
{
    const Graph *graph = books->pairing->graph;
    MoveSearch search = {books, decided, call_balance_new(books), portions_fold(books),
                         NEW(books->scope, Portions, graph->group_count)};
    CallOrder order = graph_order(books->scope, graph, (Subgraph){0});
    for (size_t rank = order.count; rank-- > 0;) {
        uint32_t home = order.groups[rank];
        const Holding *holding = &books->holdings[home];
        if (holding_survives(holding) && (holding->change || search.folded[home].count))
            settle_home(&search, home);
    }
}

static void search_without_calls(MoveBooks *books)
{
    moves_find_by_sources(books);
    moves_find_by_files(books);
}

void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, const Vetoes *vetoes,
                Explanation *explanation)
{
    MoveBooks books = {scope,  scope_child(scope),        builds, pairing,
                       vetoes, .explanation = explanation};
    books_open(&books);
    if (builds->has_graph)
        search_by_calls(&books, NULL);
    else
        search_without_calls(&books);
    scope_free(books.scope);
}

static void recount_by_calls(MoveBooks *books)
{
    Table decided = {.scope = books->scope};
    for (size_t i = 0; i < books->pairing->moves.count; i++) {
        MoveDecision *decision = &books->pairing->moves.items[i];
        uint64_t key = decision_key(decision->home, decision->group);
        table_put(&decided, &key, sizeof key)->value = decision;
    }
    search_by_calls(books, &decided);
}

static void recount_without_calls(MoveBooks *books)
{
    for (size_t i = 0; i < books->pairing->moves.count; i++) {
        const MoveDecision *decision = &books->pairing->moves.items[i];
        int64_t spare = holding_spare(&books->holdings[decision->group], decision->side);
        Portion portion = {PORTION_CHANGE, decision->group, decision->side,
                           .amount = count_max(0, spare)};
        follow_decision(decision, &portion);
        books_record(books, decision->home, &(Portions){.items = &portion, .count = 1});
    }
}

void moves_recount(Scope *scope, const Builds *builds, Pairing *pairing)
{
    pairing->graph = graph_new(scope, pairing);
    if (!pairing->moves.count)
        return;
    for (size_t i = 0; i < pairing->groups.count; i++)
        pairing->groups.items[i].shares = pairing->groups.items[i].given = (Shares){0};
    MoveBooks books = {scope, scope_child(scope), builds, .pairing = pairing};
    books_open(&books);
    if (builds->has_graph)
        recount_by_calls(&books);
    else
        recount_without_calls(&books);
    scope_free(books.scope);
}
