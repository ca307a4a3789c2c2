/* Lists what may have moved into or out of a caller: one function for each MoveKind. */
#include "base/limits.h"
#include "base/sort.h"
#include "graph/flow.h"
#include "moves/search.h"
#include "names/name.h"

/* Work does not move between a program and a shared library. An unpaired function that has only an
 * address has more likely changed that. */
static bool may_move(const MoveSearch *search, uint32_t caller, const MoveCandidate *candidate)
{
    const Function *callee = search->groups[candidate->callee].largest[candidate->side];
    return callee && candidate->amount > 0 && group_survives(&search->groups[caller]) &&
           !name_is_address(callee->key) &&
           callee->object == search->groups[caller].largest[candidate->side]->object;
}

/* The way from each one-sided function of a side up to the nearest survivors. */
typedef struct {
    const MoveSearch *search;
    Side side;
    bool *is_one_sided; /* By group. */
    Flow *flow;
    int64_t smallest_part; /* Of an arc's cost, that an indirect caller is given. */
} OneSidedWalk;

static void add_one_sided(const OneSidedWalk *walk, uint32_t callee, int64_t amount,
                          const Arc *from_survivor)
{
    MoveCandidate candidate = {MOVE_ONE_SIDED, callee, walk->side, from_survivor->callee,
                               .amount = amount};
    if (may_move(walk->search, from_survivor->caller, &candidate))
        VEC_PUSH(walk->search->scope, walk->search->one_sided[from_survivor->caller], candidate);
}

static void send_up(const OneSidedWalk *walk, const Arc *arc, int64_t amount)
{
    if (!walk->is_one_sided[arc->caller]) {
        add_one_sided(walk, arc->callee, amount, arc);
        return;
    }
    const EntryEdges *edges = flow_entry_edges(walk->flow, arc->caller);
    Apportioner apportioner = {amount, .total = FLOW_WHOLE};
    for (size_t i = 0; amount && i < edges->count; i++) {
        const EntryEdge *edge = &edges->items[i];
        if (edge->part >= walk->smallest_part)
            add_one_sided(walk, arc->callee, apportion(&apportioner, edge->part), edge->arc);
    }
}

static int64_t cost_on_side(const void *side, const Arc *arc)
{
    return count_max(0, arc->cost[*(const Side *)side]);
}

/* An arc's inclusive cost gives a caller's part of a leaf exactly. Of a function that only hands
 * work on it says nothing, and the number of calls is the better guide. So own cost is shared by
 * cost as far as it makes up the inclusive cost, and by calls for the rest. */
static void share_among_callers(const OneSidedWalk *walk, uint32_t callee)
{
    Side side = walk->side;
    Arcs arcs = graph_callers(walk->search->pairing->graph, callee);
    Apportioner by_cost = {0};
    Apportioner by_calls = {0};
    for (size_t i = 0; i < arcs.count; i++) {
        by_cost.total = count_add_capped(by_cost.total, cost_on_side(&side, arcs.items[i]));
        by_calls.total = count_add_capped(by_calls.total, arc_collected_calls(arcs.items[i], side));
    }
    int64_t own = walk->search->groups[callee].cost[side];
    by_cost.amount = by_calls.total ? count_min(own, count_scale(own, own, by_cost.total)) : own;
    by_calls.amount = own - by_cost.amount;
    for (size_t i = 0; i < arcs.count; i++)
        send_up(walk, arcs.items[i],
                apportion(&by_cost, cost_on_side(&side, arcs.items[i])) +
                    apportion(&by_calls, arc_collected_calls(arcs.items[i], side)));
}

static int64_t smallest_part(const Graph *graph, const bool *is_one_sided)
{
    int64_t arcs = 0;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        arcs += is_one_sided[arc->caller] && is_one_sided[arc->callee];
    if (arcs <= MOST_CANDIDATES / LIMIT_SHARES)
        return 0;
    return FLOW_WHOLE / count_max(MAIN_PART, MOST_CANDIDATES / arcs);
}

void candidates_share_one_sided(MoveSearch *search)
{
    const Graph *graph = search->pairing->graph;
    search->one_sided = NEW(search->scope, MoveCandidates, graph->group_count);
    for (Side side = BASE; side < SIDES; side++) {
        Scope *scratch = scope_child(search->scope);
        OneSidedWalk walk = {search, side, .is_one_sided = NEW(scratch, bool, graph->group_count)};
        for (uint32_t group = 0; group < graph->group_count; group++)
            walk.is_one_sided[group] = !search->groups[group].largest[side_other(side)];
        walk.smallest_part = smallest_part(graph, walk.is_one_sided);
        walk.flow = flow_new(scratch, graph, walk.is_one_sided, cost_on_side, &walk.side);
        for (uint32_t group = 0; group < graph->group_count; group++)
            if (walk.is_one_sided[group] && search->groups[group].cost[side] > 0)
                share_among_callers(&walk, group);
        scope_free(scratch);
    }
}

/* One caller's candidates, while they are gathered. */
typedef struct {
    const MoveSearch *search;
    uint32_t caller;
    MoveCandidates list;
} CandidateList;

static bool add_if_large(CandidateList *out, MoveKind kind, uint32_t callee, Side side,
                         int64_t amount)
{
    MoveCandidate candidate = {kind, callee, side, callee, .amount = amount};
    if (amount < out->search->smaller_total / SURVIVOR_PART ||
        !may_move(out->search, out->caller, &candidate))
        return false;
    VEC_PUSH(out->search->scope, out->list, candidate);
    return true;
}

/* A survivor may be inlined at some of its call sites, with the work under it that was not netted
 * in it. Calls that another caller makes instead are no move, so only those that ended count. */
static void add_calls(CandidateList *out, const ExtraCalls *extra)
{
    const MoveSearch *search = out->search;
    Side side = extra->side;
    const MoveBooks *callee = &search->books[extra->callee];
    int64_t ended = callee->entered[side] - callee->entered[side_other(side)];
    int64_t count = count_max(0, count_min(ended, extra->count));
    int64_t amount =
        count_scale(search->groups[extra->callee].cost[side],
                    count_scale(extra->cost, count, extra->count), callee->inclusive[side]);
    if (!add_if_large(out, MOVE_CALLS, extra->callee, side, amount))
        return;
    const MoveCandidates *left_over = &search->left_over[extra->callee];
    for (size_t i = 0; i < left_over->count && i < MOST_PASSED_UP; i++) {
        const MoveCandidate *left = &left_over->items[i];
        if (left->side == side)
            VEC_PUSH(search->scope, out->list,
                     (MoveCandidate){left->kind, left->callee, side, extra->callee,
                                     .amount = count_scale(left->amount, count, ended)});
    }
}

/* The boundary between a caller and its callee may move. If that leaves a test in the caller, it
 * calls less often; so the calls may differ for a callee that is renamed and has no other caller.
 */
static void add_change(CandidateList *out, const Arc *arc)
{
    const MoveSearch *search = out->search;
    const MoveBooks *callee = &search->books[arc->callee];
    if (!callee->change || !group_survives(&search->groups[arc->callee]))
        return;
    bool is_boundary = group_is_renamed(&search->groups[arc->callee]) &&
                       graph_callers(search->pairing->graph, arc->callee).count == 1;
    if (arc->count[BASE] != arc->count[CANDIDATE] && !is_boundary)
        return;
    int64_t change = is_boundary ? callee->change : books_unexplained(search, arc->callee);
    Side side = change < 0 ? BASE : CANDIDATE;
    add_if_large(out, MOVE_CHANGE, arc->callee, side,
                 count_scale(count_abs(change), arc->cost[side], callee->inclusive[side]));
}

/* A wrapper may be merged into the function that it calls, or split off it. It then makes most of
 * that function's calls, and costs about what the function gained. */
static void add_wrapper(CandidateList *out)
{
    const MoveSearch *search = out->search;
    int64_t change = books_unexplained(search, out->caller);
    Side side = change > 0 ? BASE : CANDIDATE;
    Arcs arcs = graph_callers(search->pairing->graph, out->caller);
    for (size_t i = 0; i < arcs.count; i++) {
        const Group *wrapper = &search->groups[arcs.items[i]->caller];
        if (arcs.items[i]->count[side] > search->books[out->caller].entered[side] / MAIN_PART &&
            !group_survives(wrapper) &&
            count_within(count_max(0, wrapper->cost[side]), count_abs(change), ROUGHLY_WITHIN))
            add_if_large(out, MOVE_WRAPPER, arcs.items[i]->caller, side, wrapper->cost[side]);
    }
}

static int size_order(const void *left, const void *right)
{
    const MoveCandidate *a = left;
    const MoveCandidate *b = right;
    if (a->amount != b->amount)
        return ORDER(b->amount, a->amount);
    if (a->callee != b->callee)
        return ORDER(a->callee, b->callee);
    return a->via != b->via ? ORDER(a->via, b->via) : ORDER(a->kind, b->kind);
}

static int callee_order(const void *left, const void *right)
{
    const MoveCandidate *a = left;
    const MoveCandidate *b = right;
    if (a->callee != b->callee)
        return ORDER(a->callee, b->callee);
    return a->side != b->side ? ORDER(a->side, b->side) : size_order(left, right);
}

/* Leaves one candidate for each callee and side, of no more than that has left to give. It has the
 * kind and the way of its largest part. */
static void merge(CandidateList *out)
{
    VEC_SORT(out->list, callee_order);
    MoveCandidate *sum = NULL;
    for (size_t i = 0; i < out->list.count; i++) {
        MoveCandidate *part = &out->list.items[i];
        int64_t amount = part->amount;
        if (!sum || sum->callee != part->callee || sum->side != part->side)
            sum = part;
        part->amount = 0;
        sum->amount = count_min(count_add_capped(sum->amount, amount),
                                books_spare(out->search, sum->callee, sum->side));
    }
    VEC_KEEP_IF(out->list, it, it->amount > 0 && it->callee != out->caller);
    VEC_SORT(out->list, size_order);
}

MoveCandidates candidates_of(const MoveSearch *search, uint32_t caller)
{
    CandidateList out = {search, caller, search->one_sided[caller]};
    merge(&out);
    calls_tally(search, caller, out.list);
    size_t one_sided = out.list.count;

    ExtraCallList extra = calls_extra(search);
    for (size_t i = 0; i < extra.count; i++)
        add_calls(&out, &extra.items[i]);
    Arcs arcs = graph_callees(search->pairing->graph, caller);
    for (size_t i = 0; i < arcs.count; i++)
        add_change(&out, arcs.items[i]);
    add_wrapper(&out);

    if (out.list.count > one_sided) {
        merge(&out);
        calls_tally(search, caller, out.list);
    }
    return out.list;
}

void candidates_leave(const MoveSearch *search, uint32_t caller, MoveCandidates candidates)
{
    for (size_t i = 0; i < candidates.count; i++)
        candidates.items[i].amount -= candidates.items[i].netted;
    VEC_KEEP_IF(candidates, it,
                it->amount > 0 && (it->kind == MOVE_ONE_SIDED || it->kind == MOVE_CALLS));
    search->left_over[caller] = candidates;
}
