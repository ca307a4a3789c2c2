#include "moves/lines.h"

#include "base/table.h"
#include "model/lines.h"

enum {
    /* The same source compiles to other code in another function, and the lines that set up a frame
     * vanish. So a third of the cost on the same lines finds them, and under a tenth misses them.
     */
    FOUND_FROM = 3,
    ABSENT_BELOW = 10,
    SMALLEST_FOUND = 25,       /* Functions that share a macro share a few instructions. */
    MOST_LINES_READ = 1 << 20, /* Of one function, by all its callers together. */
    WHOLE_FILE = 0,            /* As a line. */
};

/* The first and last line that a function ran in its own file; both 0 if it has none. */
typedef struct {
    uint32_t first, last;
} LineSpan;

typedef struct {
    int64_t change;         /* In the home, and in what is netted in it. */
    int64_t offered[SIDES]; /* In all the portions. */
} LineTally;

struct LineBalance {
    Scope *scope;
    const MoveBooks *books;
    uint32_t home;
    /* Not in the tallies yet: without debug information nobody asks. */
    Portions unread_offered, unread_netted;
    Table tallies; /* By file and line. */
    LineSpan spans[SIDES];
};

LineBalance *line_balance_new(Scope *scope, const MoveBooks *books, uint32_t home,
                              const Portions *offered)
{
    LineBalance *balance = NEW(scope, LineBalance, 1);
    *balance = (LineBalance){scope, books, home, *offered, .tallies = {.scope = scope}};
    for (Side side = BASE; side < SIDES; side++) {
        Portion whole = {PORTION_LONE, home, side, .amount = books->holdings[home].cost[side]};
        if (whole.amount > 0)
            line_balance_add(balance, &whole);
    }
    return balance;
}

void line_balance_add(LineBalance *balance, const Portion *portion)
{
    VEC_PUSH(balance->scope, balance->unread_netted, *portion);
}

/* NULL if the portion's lines cannot be told. A change in a function is not spread like its cost.
 */
static const Function *function_of(const LineBalance *balance, const Portion *portion)
{
    const Function *function = balance->books->holdings[portion->group].largest[portion->side];
    size_t callers = graph_callers(balance->books->pairing->graph, portion->group).count;
    bool is_hub = portion->group != balance->home && callers * function->lines > MOST_LINES_READ;
    return function->lines && portion->kind != PORTION_CHANGE && !is_hub ? function : NULL;
}

static LineTally tally_of(const LineBalance *balance, const char *file, uint32_t line)
{
    uint64_t key = source_line_key(file, line);
    const Slot *slot = table_get(&balance->tallies, &key, sizeof key);
    return slot ? *(const LineTally *)slot->value : (LineTally){0};
}

static void add_line(LineBalance *balance, const Portion *portion, bool is_netted, const char *file,
                     LineCost line)
{
    uint64_t key = source_line_key(file, line.line);
    Slot *slot = table_put(&balance->tallies, &key, sizeof key);
    LineTally *tally = slot->value = slot->value ? slot->value : NEW(balance->scope, LineTally, 1);
    int64_t cost = portion_of(balance->books, portion, line.cost);
    if (is_netted)
        tally->change = count_add_capped(tally->change, side_signed(portion->side, cost));
    else
        tally->offered[portion->side] = count_add_capped(tally->offered[portion->side], cost);
}

static void span_add(LineSpan *span, uint32_t line)
{
    span->first = line_lower(span->first, line);
    span->last = span->last > line ? span->last : line;
}

static void read_portion(LineBalance *balance, const Portion *portion, bool is_netted)
{
    const Function *function = function_of(balance, portion);
    for (size_t i = 0; function && i < function->row_count; i++) {
        const FunctionRow *row = &function->rows[i];
        LineCosts lines = lines_of(balance->scope, row);
        add_line(balance, portion, is_netted, row->file, (LineCost){WHOLE_FILE, row->cost});
        for (size_t j = 0; j < lines.count; j++) {
            add_line(balance, portion, is_netted, row->file, lines.items[j]);
            if (portion->group == balance->home && row->file == function->file)
                span_add(&balance->spans[portion->side], lines.items[j].line);
        }
    }
}

static void read_all(LineBalance *balance, Portions *unread, bool is_netted)
{
    for (size_t i = 0; i < unread->count; i++)
        read_portion(balance, &unread->items[i], is_netted);
    unread->count = 0;
}

/* How much more a line costs on the other side than on this. */
static int64_t line_missing(LineTally tally, Side side)
{
    return count_max(0, -side_signed(side, tally.change));
}

typedef struct {
    int64_t cost;
    int64_t found;    /* In the home, or in what is netted there. */
    int64_t anywhere; /* There, or in any portion of the other side. */
    LineSpan span;
} LineMatch;

static void match_row(const LineBalance *balance, const Portion *portion, const FunctionRow *row,
                      LineMatch *match)
{
    LineCosts lines = lines_of(balance->scope, row);
    for (size_t i = 0; i < lines.count; i++) {
        LineTally tally = tally_of(balance, row->file, lines.items[i].line);
        int64_t cost = portion_of(balance->books, portion, lines.items[i].cost);
        int64_t missing = line_missing(tally, portion->side);
        int64_t offered = count_max(missing, tally.offered[side_other(portion->side)]);
        match->cost = count_add_capped(match->cost, cost);
        match->found = count_add_capped(match->found, count_min(cost, missing));
        match->anywhere = count_add_capped(match->anywhere, count_min(cost, offered));
        span_add(&match->span, lines.items[i].line);
    }
}

/* When a function is deleted, its neighbour slides onto its lines: the far end shows that. */
static bool may_have_slid(const LineBalance *balance, const Function *function, LineSpan span)
{
    const LineSpan *spans = balance->spans;
    if (function->file != balance->books->holdings[balance->home].largest[function->side]->file)
        return false;
    return span.last < spans[function->side].last ? spans[BASE].last != spans[CANDIDATE].last
                                                  : spans[BASE].first != spans[CANDIDATE].first;
}

/* If nobody edited the home, only a compiler can have put the work there, and then with its lines.
 * But the function's own file may have been edited, and then only the file is left to go by. */
static bool would_keep_lines(const LineBalance *balance, const Function *function)
{
    const LineSpan *spans = balance->spans;
    const Function *home = balance->books->holdings[balance->home].largest[function->side];
    LineTally file = tally_of(balance, function->file, WHOLE_FILE);
    return spans[BASE].last == spans[CANDIDATE].last && spans[BASE].first < spans[BASE].last &&
           spans[CANDIDATE].first < spans[CANDIDATE].last &&
           (function->file == home->file || !line_missing(file, function->side));
}

TraceVerdict line_balance_judge(LineBalance *balance, const Portion *portion)
{
    const Holding *home = &balance->books->holdings[balance->home];
    const Function *function = function_of(balance, portion);
    if (!function || !home->largest[BASE]->lines || !home->largest[CANDIDATE]->lines)
        return TRACE_SILENT;
    read_all(balance, &balance->unread_offered, false);
    read_all(balance, &balance->unread_netted, true);

    LineMatch own = {0};
    LineMatch borrowed = {0};
    for (size_t i = 0; i < function->row_count; i++)
        match_row(balance, portion, &function->rows[i],
                  function->rows[i].file == function->file ? &own : &borrowed);
    /* Many functions run the lines of common headers, so those must make up more. */
    if (borrowed.found > count_max(portion->amount / 2, SMALLEST_FOUND))
        return TRACE_FOUND;
    if (own.found > count_max(own.cost / FOUND_FROM, SMALLEST_FOUND))
        return may_have_slid(balance, function, own.span) ? TRACE_SILENT : TRACE_FOUND;
    return own.cost > 0 && own.anywhere <= own.cost / ABSENT_BELOW &&
                   would_keep_lines(balance, function)
               ? TRACE_ABSENT
               : TRACE_SILENT;
}
