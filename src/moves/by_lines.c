/* Evidence from source lines. With debug information, code keeps its lines wherever it is put. So
 * add up each line's change in the caller and its accepted candidates: a candidate is found if the
 * other side has more cost on its lines. */
#include "model/lines.h"
#include "moves/search.h"

enum { WHOLE_FILE = 0 }; /* In place of a line. */

/* The first and last line that a function ran in its own file; both 0 if it has none. */
typedef struct {
    uint32_t first, last;
} LineSpan;

typedef struct {
    int64_t change;            /* In the caller, and in its accepted candidates. */
    int64_t candidates[SIDES]; /* The cost in all of them, accepted or not. */
} LineTally;

typedef struct LineTallies {
    Table by_line;
    LineSpan spans[SIDES]; /* The caller's. */
} LineTallies;

typedef enum { AS_CANDIDATE, AS_ACCEPTED } LineRole;

/* NULL if the candidate's lines cannot be told. A change in a function is not spread like its cost.
 */
static const Function *function_of(const MoveCaller *caller, const MoveCandidate *candidate)
{
    const MoveSearch *search = caller->search;
    const Function *function = search->groups[candidate->callee].largest[candidate->side];
    size_t callers = graph_callers(search->pairing->graph, candidate->callee).count;
    bool is_hub = candidate->callee != caller->group && callers * function->lines > MOST_LINES_READ;
    return function->lines && candidate->kind != MOVE_CHANGE && !is_hub ? function : NULL;
}

static LineTally tally_of(const MoveCaller *caller, const char *file, uint32_t line)
{
    uint64_t key = source_line_key(file, line);
    const Slot *slot = table_get(&caller->lines->by_line, &key, sizeof key);
    return slot ? *(const LineTally *)slot->value : (LineTally){0};
}

static void add_line(const MoveCaller *caller, const MoveCandidate *candidate, LineRole role,
                     const char *file, LineCost line)
{
    Side side = candidate->side;
    uint64_t key = source_line_key(file, line.line);
    Slot *slot = table_put(&caller->lines->by_line, &key, sizeof key);
    LineTally *tally = slot->value = slot->value ? slot->value : NEW(caller->scope, LineTally, 1);
    int64_t cost = candidate_part(caller->search, candidate, line.cost);
    if (role == AS_ACCEPTED)
        tally->change = count_add_capped(tally->change, side_signed(side, cost));
    else
        tally->candidates[side] = count_add_capped(tally->candidates[side], cost);
}

static void span_add(LineSpan *span, uint32_t line)
{
    span->first = line_lower(span->first, line);
    span->last = span->last > line ? span->last : line;
}

static void add_lines(const MoveCaller *caller, const MoveCandidate *candidate, LineRole role)
{
    const Function *function = function_of(caller, candidate);
    for (size_t i = 0; function && i < function->row_count; i++) {
        const FunctionRow *row = &function->rows[i];
        LineCosts lines = lines_of(caller->scope, row);
        add_line(caller, candidate, role, row->file, (LineCost){WHOLE_FILE, row->cost});
        for (size_t j = 0; j < lines.count; j++) {
            add_line(caller, candidate, role, row->file, lines.items[j]);
            if (candidate->callee == caller->group && row->file == function->file)
                span_add(&caller->lines->spans[candidate->side], lines.items[j].line);
        }
    }
}

static void tally_lines(MoveCaller *caller)
{
    caller->lines = NEW(caller->scope, LineTallies, 1);
    caller->lines->by_line.scope = caller->scope;
    for (Side side = BASE; side < SIDES; side++) {
        MoveCandidate itself = {MOVE_ONE_SIDED, caller->group, side,
                                .amount = caller->search->groups[caller->group].cost[side]};
        if (itself.amount > 0)
            add_lines(caller, &itself, AS_ACCEPTED);
    }
    for (const MoveCandidate *candidate = caller->first; candidate < caller->end; candidate++) {
        add_lines(caller, candidate, AS_CANDIDATE);
        if (candidate_is_accepted(candidate))
            add_lines(caller, candidate, AS_ACCEPTED);
    }
}

void lines_accept(const MoveCaller *caller, const MoveCandidate *candidate)
{
    if (caller->lines)
        add_lines(caller, candidate, AS_ACCEPTED);
}

/* How much of the cost on some of a candidate's lines the other side has. */
typedef struct {
    int64_t cost;
    int64_t found;    /* In the caller, or in its accepted candidates. */
    int64_t anywhere; /* There, or in any other candidate. */
    LineSpan span;
} LineMatch;

static void match_row(const MoveCaller *caller, const MoveCandidate *candidate,
                      const FunctionRow *row, LineMatch *match)
{
    LineCosts lines = lines_of(caller->scope, row);
    for (size_t i = 0; i < lines.count; i++) {
        LineTally tally = tally_of(caller, row->file, lines.items[i].line);
        int64_t cost = candidate_part(caller->search, candidate, lines.items[i].cost);
        int64_t spare = count_max(0, more_on_other_side(candidate->side, tally.change));
        int64_t anywhere = count_max(spare, tally.candidates[side_other(candidate->side)]);
        match->cost = count_add_capped(match->cost, cost);
        match->found = count_add_capped(match->found, count_min(cost, spare));
        match->anywhere = count_add_capped(match->anywhere, count_min(cost, anywhere));
        span_add(&match->span, lines.items[i].line);
    }
}

static bool is_in_callers_file(const MoveCaller *caller, const Function *callee)
{
    return callee->file == caller->search->groups[caller->group].largest[callee->side]->file;
}

/* When a function is deleted, its neighbour in the file slides onto its line numbers. The end of
 * the neighbour that is further from it then has another line number too. */
static bool may_have_slid(const MoveCaller *caller, const Function *callee, LineSpan span)
{
    const LineSpan *spans = caller->lines->spans;
    if (!is_in_callers_file(caller, callee))
        return false;
    return span.last < spans[callee->side].last ? spans[BASE].last != spans[CANDIDATE].last
                                                : spans[BASE].first != spans[CANDIDATE].first;
}

/* If nobody edited the caller, only a compiler can have put the work there, and then with its
 * lines. A callee in another file may have been renumbered, so there any cost in that file will do.
 */
static bool would_keep_lines(const MoveCaller *caller, const Function *callee)
{
    const LineSpan *spans = caller->lines->spans;
    bool is_unedited = spans[BASE].last == spans[CANDIDATE].last &&
                       spans[BASE].first < spans[BASE].last &&
                       spans[CANDIDATE].first < spans[CANDIDATE].last;
    int64_t in_file = tally_of(caller, callee->file, WHOLE_FILE).change;
    return is_unedited &&
           (is_in_callers_file(caller, callee) || more_on_other_side(callee->side, in_file) <= 0);
}

Trace lines_trace(MoveCaller *caller, const MoveCandidate *candidate)
{
    const Group *group = &caller->search->groups[caller->group];
    const Function *callee = function_of(caller, candidate);
    if (!callee || !group->largest[BASE]->lines || !group->largest[CANDIDATE]->lines)
        return TRACE_UNKNOWN;
    if (!caller->lines)
        tally_lines(caller);

    LineMatch own = {0};
    LineMatch inlined = {0};
    for (size_t i = 0; i < callee->row_count; i++)
        match_row(caller, candidate, &callee->rows[i],
                  callee->rows[i].file == callee->file ? &own : &inlined);
    /* Many functions run the lines of common headers, so those must make up more. */
    if (inlined.found > count_max(candidate->amount / MAIN_PART, SMALLEST_ON_LINES))
        return TRACE_FOUND;
    if (own.found > count_max(own.cost / SHOWN_PART, SMALLEST_ON_LINES))
        return may_have_slid(caller, callee, own.span) ? TRACE_UNKNOWN : TRACE_FOUND;
    if (own.cost > 0 && own.anywhere <= own.cost / ABSENT_PART && would_keep_lines(caller, callee))
        return TRACE_ABSENT;
    return TRACE_UNKNOWN;
}
