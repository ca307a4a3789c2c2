/* Decides which of one caller's candidates moved. The steps are at the end of the file. */
#include "moves/search.h"

void candidate_accept(MoveCaller *caller, MoveCandidate *candidate, unsigned evidence)
{
    candidate->evidence = evidence;
    candidate->netted = candidate->amount;
    caller->netted[candidate->side] += candidate->amount;
    caller->bare[candidate->side] += candidate->bare;
    calls_accept(caller->search, candidate);
    lines_accept(caller, candidate);
}

void candidate_accept_with_parent(MoveCaller *caller, MoveCandidate *candidate, unsigned evidence)
{
    candidate_accept(caller, candidate, evidence);
    if (candidate_is_open(candidate->parent) && !candidate->parent->has_twin)
        candidate_accept(caller, candidate->parent, evidence);
}

static int64_t bare_amount(const MoveSearch *search, const MoveCandidate *candidate)
{
    if (candidate->kind == MOVE_CHANGE)
        return candidate->amount;
    int64_t calls =
        candidate_part(search, candidate, search->groups[candidate->callee].calls[candidate->side]);
    return count_max(0, candidate->amount - count_scale(calls, CALL_COST, 1));
}

static void describe_candidates(const MoveCaller *caller)
{
    Table by_callee = {.scope = caller->scope};
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++)
        table_put(&by_callee, &candidate->callee, sizeof candidate->callee)->value = candidate;
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        const Slot *parent = table_get(&by_callee, &candidate->via, sizeof candidate->via);
        candidate->parent = parent ? parent->value : NULL;
        candidate->bare = bare_amount(caller->search, candidate);
        candidate->veto = books_veto(caller->search, caller->group, candidate);
    }
}

/* A function that went and one that came, with the same calls and much the same cost, are a rename
 * that pairing was not sure of, or a replacement. To net them would pass that off as a move. */
static void find_twins(const MoveCaller *caller)
{
    const Group *groups = caller->search->groups;
    Table by_calls[SIDES] = {{.scope = caller->scope}, {.scope = caller->scope}};
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        if (candidate->kind != MOVE_ONE_SIDED)
            continue;
        Side side = candidate->side;
        const int64_t *calls = &groups[candidate->callee].calls[side];
        table_put(&by_calls[side], calls, sizeof *calls)->value = candidate;
        const Slot *slot = table_get(&by_calls[side_other(side)], calls, sizeof *calls);
        MoveCandidate *twin = slot ? slot->value : NULL;
        if (twin && count_within(groups[candidate->callee].cost[side],
                                 groups[twin->callee].cost[twin->side], SAME_WITHIN))
            candidate->has_twin = twin->has_twin = true;
    }
}

/* As an interpreter does on two scripts, the caller called unrelated functions on each side. Some
 * of so many costs and calls agree by chance. */
static bool did_other_work(const MoveCaller *caller)
{
    size_t absent[SIDES] = {0, 0};
    size_t found = 0;
    for (const MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        if (candidate->kind != MOVE_ONE_SIDED || candidate->parent != candidate)
            continue;
        Trace calls = calls_trace(caller->search, candidate);
        absent[candidate->side] += calls == TRACE_ABSENT;
        found += calls == TRACE_FOUND;
    }
    return absent[BASE] >= found + FEWEST_CALLEES && absent[CANDIDATE] >= found + FEWEST_CALLEES;
}

/* Returns the evidence that calls and lines give. */
static unsigned read_traces(MoveCaller *caller, MoveCandidate *candidate)
{
    candidate->calls = calls_trace(caller->search, candidate);
    candidate->lines = lines_trace(caller, candidate);
    return (candidate->calls == TRACE_FOUND && !candidate->has_twin ? MOVED_CALLS : 0) |
           (candidate->lines == TRACE_FOUND ? MOVED_LINES : 0);
}

static bool accept_by_calls_or_lines(MoveCaller *caller)
{
    bool any = false;
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        unsigned evidence = candidate_is_open(candidate) ? read_traces(caller, candidate) : 0;
        if (evidence)
            candidate_accept_with_parent(caller, candidate, evidence);
        any |= evidence != 0;
    }
    return any;
}

/* An accepted candidate brings its calls and lines, among which those of others may be found. So
 * after each success the strongest evidence is tried again. */
static void accept_by_evidence(MoveCaller *caller)
{
    bool any = true;
    for (int round = 0; any && round < MOST_ROUNDS; round++)
        any = accept_by_calls_or_lines(caller) || cost_accept_balanced(caller) ||
              cost_accept_opposite(caller);
}

/* Only lines show that the whole of a candidate moved. */
static void trim_excess(MoveCaller *caller)
{
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++)
        if (candidate_is_accepted(candidate) && candidate->lines != TRACE_FOUND)
            cost_trim(caller, candidate);
}

/* A rule is cited only where it made a difference. */
static void drop_idle_vetoes(MoveCaller *caller)
{
    for (MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++)
        if (candidate->veto && !read_traces(caller, candidate) && !cost_shows(caller, candidate))
            candidate->veto = NULL;
}

void candidates_decide(const MoveSearch *search, uint32_t group, MoveCandidates candidates)
{
    if (!candidates.count)
        return;
    MoveCaller caller = {search,
                         scope_child(search->scope),
                         group,
                         candidates.items,
                         candidates.items + candidates.count,
                         .change = books_unexplained(search, group)};
    describe_candidates(&caller);
    find_twins(&caller);
    if (!did_other_work(&caller))
        accept_by_evidence(&caller);
    trim_excess(&caller);
    cost_accept_small(&caller, BASE);
    cost_accept_small(&caller, CANDIDATE);
    drop_idle_vetoes(&caller);
    scope_free(caller.scope);
}
