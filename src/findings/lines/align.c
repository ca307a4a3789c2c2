/* An edit shifts the lines below it and leaves most of their costs and callees as they were. So, as
 * in a sequence alignment, each matched pair scores by how alike it is, and each change in the
 * offset between the two sides' line numbers lowers the score. */
#include "findings/lines/lines.h"

enum {
    SCORE_EQUAL = 12,
    SCORE_DISTINCTIVE = 6, /* On top of that. */
    SCORE_CLOSE = 8,
    SCORE_SAME_CALLEES = 8,
    SCORE_SAME_TEXT = 24, /* As when a patch moved the line, or indented it. */
    SCORE_ONE_CALLS = -4, /* And the other calls nothing. */
    CLOSE_PERCENT = 5,

    SMALL_SHIFT = 16,  /* The lines that one edit may well add or remove. */
    LOOK_BACK = 12,    /* The unmatched lines over which a shift is seen to carry on. */
    WIDEST_SPAN = 400, /* Lines a side that are aligned at once, each against each. */
};

typedef struct {
    int unlike; /* The score of a pair with nothing in common. */
    int small_shift, large_shift;
    bool starts_anywhere;
} Prices;

static const Prices prices_by_kind[] = {
    [ALIGN_HOME] = {5, 2, 12, true},
    [ALIGN_HELPER] = {5, 2, 12, false},
    [ALIGN_LIBRARY] = {5, 20, 20, false},
    [ALIGN_STRAYS] = {-4, 14, 14, false},
};

typedef struct {
    RunLine **lines[SIDES];
    size_t count[SIDES];
} AlignSpan;

/* The best alignment that ends by matching one pair. Cells are counted from 1, and 0 is none. */
typedef struct {
    int score;
    uint32_t previous;
    uint32_t best; /* The best cell among this one and those of earlier lines on either side. */
} AlignCell;

typedef struct {
    AlignSpan span;
    const Prices *prices;
    AlignCell *cells;
} Grid;

static bool costs_are_equal(const RunLine *base, const RunLine *candidate)
{
    return base->cost == candidate->cost ||
           (base->calls && candidate->calls &&
            count_scale(base->cost, candidate->calls, base->calls) == candidate->cost);
}

static int likeness(const Prices *prices, const RunLine *base, const RunLine *candidate)
{
    int score = prices->unlike;
    if (costs_are_equal(base, candidate))
        score =
            SCORE_EQUAL + SCORE_DISTINCTIVE * (base->is_distinctive && candidate->is_distinctive);
    else if (score > 0 &&
             count_within(count_abs(base->cost), count_abs(candidate->cost), CLOSE_PERCENT))
        score = SCORE_CLOSE;
    score += SCORE_SAME_TEXT * (base->text && base->text == candidate->text);
    if (!base->callees != !candidate->callees)
        return score + SCORE_ONE_CALLS;
    return score + SCORE_SAME_CALLEES * (base->callees && base->callees == candidate->callees);
}

static uint32_t cell_at(const Grid *grid, size_t i, size_t j)
{
    return (uint32_t)(i * grid->span.count[CANDIDATE] + j + 1);
}

static RunLine *cell_line(const Grid *grid, uint32_t cell, Side side)
{
    size_t width = grid->span.count[CANDIDATE];
    return grid->span.lines[side][side == BASE ? (cell - 1) / width : (cell - 1) % width];
}

static int64_t shift_at(const Grid *grid, size_t i, size_t j)
{
    return grid->span.lines[CANDIDATE][j]->place - grid->span.lines[BASE][i]->place;
}

/* The nearest earlier pair with the same shift, or 0. */
static uint32_t same_shift_before(const Grid *grid, size_t i, size_t j)
{
    int64_t shift = shift_at(grid, i, j);
    for (size_t step = 0; i && j && step < LOOK_BACK; step++) {
        int64_t earlier = shift_at(grid, i - 1, j - 1);
        if (earlier == shift)
            return cell_at(grid, i - 1, j - 1);
        i -= earlier < shift;
        j -= earlier > shift;
    }
    return 0;
}

static int shift_price(const Prices *prices, int64_t change)
{
    return !change                            ? 0
           : count_abs(change) <= SMALL_SHIFT ? prices->small_shift
                                              : prices->large_shift;
}

static void try_after(const Grid *grid, uint32_t previous, int64_t shift, AlignCell *cell)
{
    if (!previous)
        return;
    shift -= cell_line(grid, previous, CANDIDATE)->place - cell_line(grid, previous, BASE)->place;
    int score = grid->cells[previous].score - shift_price(grid->prices, shift);
    if (score > cell->score)
        *cell = (AlignCell){score, .previous = previous};
}

static uint32_t better_cell(const Grid *grid, uint32_t a, uint32_t b)
{
    return grid->cells[b].score > grid->cells[a].score ? b : a;
}

static void fill_cell(const Grid *grid, size_t i, size_t j)
{
    int64_t shift = shift_at(grid, i, j);
    AlignCell *cell = &grid->cells[cell_at(grid, i, j)];
    cell->score = -shift_price(grid->prices, grid->prices->starts_anywhere ? shift != 0 : shift);
    try_after(grid, same_shift_before(grid, i, j), shift, cell);
    try_after(grid, i && j ? grid->cells[cell_at(grid, i - 1, j - 1)].best : 0, shift, cell);
    cell->score +=
        likeness(grid->prices, grid->span.lines[BASE][i], grid->span.lines[CANDIDATE][j]);
    uint32_t above = i ? grid->cells[cell_at(grid, i - 1, j)].best : 0;
    uint32_t beside = j ? grid->cells[cell_at(grid, i, j - 1)].best : 0;
    cell->best = better_cell(grid, better_cell(grid, above, beside), cell_at(grid, i, j));
}

static bool align_span(Scope *scope, AlignSpan span, const Prices *prices)
{
    Scope *scratch = scope_child(scope);
    size_t count = span.count[BASE] * span.count[CANDIDATE];
    Grid grid = {span, prices, NEW(scratch, AlignCell, count + 1)};
    for (size_t i = 0; i < span.count[BASE]; i++)
        for (size_t j = 0; j < span.count[CANDIDATE]; j++)
            fill_cell(&grid, i, j);
    uint32_t last = grid.cells[count].best;
    for (uint32_t cell = last; cell; cell = grid.cells[cell].previous)
        for (Side side = BASE; side < SIDES; side++)
            cell_line(&grid, cell, side)->partner = cell_line(&grid, cell, side_other(side));
    scope_free(scratch);
    return last != 0;
}

/* Moves on by half a window, up to the match that gets there first. The matches beyond it were made
 * without seeing what follows, so they are made again. */
static void advance(AlignSpan *rest, const AlignSpan *window)
{
    size_t kept = SIZE_MAX;
    for (Side side = BASE; side < SIDES; side++) {
        size_t matches = 0;
        size_t i = 0;
        while (i < window->count[side] && (i < WIDEST_SPAN / 2 || !matches))
            matches += window->lines[side][i++]->partner != NULL;
        kept = matches < kept ? matches : kept;
    }
    size_t ends[SIDES] = {0, 0};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0, seen = 0; i < window->count[side]; i++) {
            RunLine *line = window->lines[side][i];
            if (line->partner && seen++ < kept)
                ends[side] = i + 1;
            else
                line->partner = NULL;
        }
    }
    /* Few matches must not mean small steps, or the time would not be linear. */
    bool is_stuck = ends[BASE] + ends[CANDIDATE] < WIDEST_SPAN / 8;
    for (Side side = BASE; side < SIDES; side++) {
        if (is_stuck && window->count[side] == WIDEST_SPAN)
            ends[side] = WIDEST_SPAN / 2;
        rest->lines[side] += ends[side];
        rest->count[side] -= ends[side];
    }
}

bool lines_align(Scope *scope, const RunLines sides[SIDES], AlignKind kind)
{
    AlignSpan rest = {{sides[BASE].items, sides[CANDIDATE].items},
                      {sides[BASE].count, sides[CANDIDATE].count}};
    bool found = false;
    while (rest.count[BASE] && rest.count[CANDIDATE]) {
        AlignSpan window = rest;
        for (Side side = BASE; side < SIDES; side++)
            window.count[side] = rest.count[side] < WIDEST_SPAN ? rest.count[side] : WIDEST_SPAN;
        found |= align_span(scope, window, &prices_by_kind[kind]);
        if (rest.count[BASE] <= WIDEST_SPAN && rest.count[CANDIDATE] <= WIDEST_SPAN)
            break;
        advance(&rest, &window);
    }
    return found;
}

void lines_mark_distinctive(Scope *scope, const RunLines *lines)
{
    Scope *scratch = scope_child(scope);
    Table counts = {.scope = scratch};
    for (size_t i = 0; i < lines->count; i++)
        table_put(&counts, &lines->items[i]->cost, sizeof(int64_t))->number++;
    for (size_t i = 0; i < lines->count; i++)
        lines->items[i]->is_distinctive =
            table_put(&counts, &lines->items[i]->cost, sizeof(int64_t))->number == 1;
    scope_free(scratch);
}
