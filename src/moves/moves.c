/* When a function is inlined or split, the work that one function loses, another gains. The two
 * amounts are netted in one entry, and what does not cancel stays real.
 *
 * A survivor is a function that ran on both sides; any other is one-sided. Work moves along calls,
 * between a callee and a caller that is a survivor, and is netted in the caller. Callers take their
 * turns from the leaves up:
 *
 *  1. candidates.c lists the costs under the caller that one side has and the other lacks.
 *  2. Each candidate is looked for in the caller on the other side, by three kinds of evidence:
 *         by_calls.c   the caller makes the calls that the candidate made
 *         by_lines.c   the caller runs the candidate's source lines
 *         by_cost.c    the caller's own cost went the other way
 *  3. decide.c tries them in that order until nothing more is accepted, and applies the guards.
 *  4. books.c records the moves. What was not netted may yet be netted in a caller further up.
 *
 * Without a call graph, source lines (no_graph_lines.c) and then source files (no_graph_files.c)
 * must also say which function the caller is. Every threshold is in tolerances.h. */
#include "graph/cycles.h"
#include "moves/search.h"

static uint64_t decision_key(uint32_t caller, uint32_t callee)
{
    return (uint64_t)caller << 32 | callee;
}

static Table index_decisions(Scope *scope, const MoveDecisions *decisions)
{
    Table index = {.scope = scope};
    for (size_t i = 0; i < decisions->count; i++) {
        uint64_t key = decision_key(decisions->items[i].caller, decisions->items[i].callee);
        table_put(&index, &key, sizeof key)->value = &decisions->items[i];
    }
    return index;
}

static void repeat_decision(const MoveDecision *decision, MoveCandidate *candidate)
{
    candidate->evidence = decision->evidence;
    candidate->netted = count_scale(candidate->amount, decision->netted, decision->offered);
}

static void repeat_decisions(const Table *earlier, uint32_t caller, MoveCandidates candidates)
{
    for (size_t i = 0; i < candidates.count; i++) {
        uint64_t key = decision_key(caller, candidates.items[i].callee);
        const Slot *slot = table_get(earlier, &key, sizeof key);
        const MoveDecision *decision = slot ? slot->value : NULL;
        if (decision && decision->side == candidates.items[i].side)
            repeat_decision(decision, &candidates.items[i]);
    }
}

static void search_graph(MoveSearch *search)
{
    Table earlier = index_decisions(search->scope, &search->pairing->decisions);
    search->calls = calls_new(search);
    search->left_over = NEW(search->scope, MoveCandidates, search->pairing->groups.count);
    candidates_share_one_sided(search);

    CallOrder order = graph_order(search->scope, search->pairing->graph, (Subgraph){0});
    for (size_t rank = order.count; rank-- > 0;) {
        uint32_t caller = order.groups[rank];
        if (!group_survives(&search->groups[caller]) ||
            !(search->books[caller].change || search->one_sided[caller].count))
            continue;
        MoveCandidates candidates = candidates_of(search, caller);
        if (search->is_recount)
            repeat_decisions(&earlier, caller, candidates);
        else
            candidates_decide(search, caller, candidates);
        books_record(search, caller, candidates);
        candidates_leave(search, caller, candidates);
    }
}

void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, Explanation *explanation)
{
    MoveSearch search = {scope, scope_child(scope), builds, pairing, .explanation = explanation};
    books_open(&search);
    if (builds->has_graph) {
        search_graph(&search);
    } else {
        no_graph_find_by_lines(&search);
        no_graph_find_by_files(&search);
    }
    scope_free(search.scope);
}

static void recount_without_graph(const MoveSearch *search)
{
    for (size_t i = 0; i < search->pairing->decisions.count; i++) {
        const MoveDecision *decision = &search->pairing->decisions.items[i];
        int64_t spare = books_spare(search, decision->callee, decision->side);
        MoveCandidate candidate = {MOVE_CHANGE, decision->callee, decision->side,
                                   .amount = count_max(0, spare)};
        repeat_decision(decision, &candidate);
        books_record(search, decision->caller, (MoveCandidates){&candidate, .count = 1});
    }
}

void moves_recount(Scope *scope, const Builds *builds, Pairing *pairing)
{
    if (!pairing->decisions.count)
        return;
    for (size_t i = 0; i < pairing->groups.count; i++)
        pairing->groups.items[i].moves = pairing->groups.items[i].given = (Moves){0};
    MoveSearch search = {scope, scope_child(scope), builds, pairing, .is_recount = true};
    books_open(&search);
    if (builds->has_graph)
        search_graph(&search);
    else
        recount_without_graph(&search);
    scope_free(search.scope);
}
