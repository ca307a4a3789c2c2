#include "pair/moves.h"

#include "graph/cycles.h"
#include "pair/move_files.h"
#include "pair/move_portions.h"
#include "pair/move_settle.h"

typedef struct {
    MoveBooks *books;
    CallBalance *calls;
    Portions *folded;    /* By home: the portions of the functions that ran on one side only. */
    Portions *left_over; /* By home: those that were not netted in it, once it is settled. */
} MoveSearch;

static bool calls_changed(const Graph *graph, uint32_t home)
{
    Arcs arcs = graph_callees(graph, home);
    for (size_t i = 0; i < arcs.count; i++)
        if (arcs.items[i]->count[BASE] != arcs.items[i]->count[CANDIDATE])
            return true;
    return false;
}

static void offer_all(const MoveSearch *search, uint32_t home, Portions *portions)
{
    portions_merge(search->books, home, portions);
    call_balance_begin(search->calls, home);
    for (size_t i = 0; i < portions->count; i++)
        call_balance_offer(search->calls, &portions->items[i]);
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
    if (portions.count > folded)
        offer_all(search, home, &portions);
    if (portions.count)
        moves_settle(scratch, books, search->calls, home, &portions);
    search->left_over[home] = portions;
    scope_free(scratch);
}

static void find_by_calls(MoveBooks *books)
{
    const Graph *graph = books->pairing->graph;
    MoveSearch search = {books, call_balance_new(books), portions_fold(books),
                         NEW(books->scope, Portions, graph->group_count)};
    CallOrder order = graph_order(books->scope, graph, (Subgraph){0});
    for (size_t rank = order.count; rank-- > 0;) {
        uint32_t home = order.groups[rank];
        if (holding_survives(&books->holdings[home]) && calls_changed(graph, home))
            settle_home(&search, home);
    }
}

void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, const Vetoes *vetoes,
                Explanation *explanation)
{
    MoveBooks books = {scope,  scope_child(scope),        builds, pairing,
                       vetoes, .explanation = explanation};
    books_open(&books);
    if (builds->has_graph)
        find_by_calls(&books);
    else
        moves_find_by_files(&books);
    for (size_t i = 0; i < pairing->groups.count; i++) {
        Group *group = &pairing->groups.items[i];
        group->shared_out = books.holdings[i].given[0] + books.holdings[i].given[1];
    }
    scope_free(books.scope);
}
