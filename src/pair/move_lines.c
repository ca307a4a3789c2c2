#include "pair/move_lines.h"

#include "base/table.h"
#include "model/lines.h"

/* The same source compiles to other code in another function, and the lines that set up a frame
 * vanish. So a third of the cost on the same lines finds them, and under a tenth misses them. */
enum { FOUND_FROM = 3, ABSENT_BELOW = 10 };
enum { WHOLE_FILE = 0 };

/* The first and last line that a function ran in its own file; both 0 if it has none. */
typedef struct {
    uint32_t first, last;
} LineSpan;

struct LineBalance {
    Scope *scope;
    const MoveBooks *books;
    uint32_t home;
    Portions unread; /* Not in `changes` yet: without debug information nobody asks. */
    Table changes;   /* From a file and line to the change in its cost. */
    LineSpan spans[SIDES];
};

LineBalance *line_balance_new(Scope *scope, const MoveBooks *books, uint32_t home)
{
    LineBalance *balance = NEW(scope, LineBalance, 1);
    *balance = (LineBalance){scope, books, home, .changes = {.scope = scope}};
    for (Side side = BASE; side < SIDES; side++)
        if (books->holdings[home].cost[side] > 0)
            line_balance_add(balance,
                             &(Portion){home, side, .amount = books->holdings[home].cost[side]});
    return balance;
}

void line_balance_add(LineBalance *balance, const Portion *portion)
{
    VEC_PUSH(balance->scope, balance->unread, *portion);
}

static const Function *function_of(const LineBalance *balance, const Portion *portion)
{
    return balance->books->holdings[portion->group].largest[portion->side];
}

/* Without the folder, which may be another in the other build. */
static uint64_t file_key(const char *file)
{
    return hash_string(path_base(file));
}

static void add_line(LineBalance *balance, const Portion *portion, uint64_t file, LineCost line)
{
    uint64_t key = hash_mix(file, line.line);
    Slot *slot = table_put(&balance->changes, &key, sizeof key);
    int64_t *sum = slot->value = slot->value ? slot->value : NEW(balance->scope, int64_t, 1);
    *sum = count_add_capped(
        *sum, side_signed(portion->side, portion_of(balance->books, portion, line.cost)));
}

/* How much more a line costs on the other side than on this. */
static int64_t line_missing(const LineBalance *balance, uint64_t file, uint32_t line, Side side)
{
    uint64_t key = hash_mix(file, line);
    const Slot *slot = table_get(&balance->changes, &key, sizeof key);
    return slot ? count_max(0, -side_signed(side, *(const int64_t *)slot->value)) : 0;
}

static void span_add(LineSpan *span, uint32_t line)
{
    span->first = span->first && span->first < line ? span->first : line;
    span->last = span->last > line ? span->last : line;
}

static void read_portion(LineBalance *balance, const Portion *portion)
{
    const Function *function = function_of(balance, portion);
    for (size_t i = 0; i < function->row_count; i++) {
        const FunctionRow *row = &function->rows[i];
        uint64_t file = file_key(row->file);
        LineCosts lines = lines_of(balance->scope, row);
        add_line(balance, portion, file, (LineCost){WHOLE_FILE, row->cost});
        for (size_t j = 0; j < lines.count; j++) {
            add_line(balance, portion, file, lines.items[j]);
            if (portion->group == balance->home && row->file == function->file)
                span_add(&balance->spans[portion->side], lines.items[j].line);
        }
    }
}

typedef struct {
    int64_t cost, found;
    LineSpan span;
} LineMatch;

/* Only a function's own file tells it apart: all of them run the lines of common headers. */
static LineMatch match_lines(const LineBalance *balance, const Portion *portion, uint64_t file)
{
    const Function *function = function_of(balance, portion);
    LineMatch match = {0};
    for (size_t i = 0; i < function->row_count; i++) {
        if (function->rows[i].file != function->file)
            continue;
        LineCosts lines = lines_of(balance->scope, &function->rows[i]);
        for (size_t j = 0; j < lines.count; j++) {
            int64_t cost = portion_of(balance->books, portion, lines.items[j].cost);
            int64_t missing = line_missing(balance, file, lines.items[j].line, portion->side);
            match.cost = count_add_capped(match.cost, cost);
            match.found = count_add_capped(match.found, count_min(cost, missing));
            span_add(&match.span, lines.items[j].line);
        }
    }
    return match;
}

TraceVerdict line_balance_judge(LineBalance *balance, const Portion *portion)
{
    const Holding *home = &balance->books->holdings[balance->home];
    const Function *function = function_of(balance, portion);
    if (!function->lines || !home->largest[BASE]->lines || !home->largest[CANDIDATE]->lines)
        return TRACE_SILENT;
    for (size_t i = 0; i < balance->unread.count; i++)
        read_portion(balance, &balance->unread.items[i]);
    balance->unread.count = 0;

    uint64_t file = file_key(function->file);
    LineMatch match = match_lines(balance, portion, file);
    if (match.cost <= 0)
        return TRACE_SILENT;
    const LineSpan *spans = balance->spans;
    bool keeps_first = spans[BASE].first == spans[CANDIDATE].first;
    bool keeps_last = spans[BASE].last == spans[CANDIDATE].last;
    bool shares_file = file == file_key(home->largest[portion->side]->file);
    /* When a function is deleted, its neighbour slides onto its lines: the far end shows that. */
    bool has_slid =
        shares_file && !(match.span.last < spans[portion->side].last ? keeps_last : keeps_first);
    if (match.found > match.cost / FOUND_FROM)
        return has_slid ? TRACE_SILENT : TRACE_FOUND;
    /* If nobody edited the home, only the compiler can have put the work there, with its lines. */
    bool has_file = !shares_file && line_missing(balance, file, WHOLE_FILE, portion->side);
    return keeps_last && !has_file && match.found <= match.cost / ABSENT_BELOW ? TRACE_ABSENT
                                                                               : TRACE_SILENT;
}
