#include "normalise/steps.h"

#include <stdlib.h>

typedef struct {
    Scope *scope;
    const Builds *builds;
    const SideSymbols *side;
    FunctionRow *spare_rows;
    char *spare_bytes; /* For lines. */
} CostFiller;

static int row_order(const void *left, const void *right)
{
    const FunctionRow *a = left;
    const FunctionRow *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->spelled != b->spelled ? strcmp(a->spelled, b->spelled) : ORDER(b->cost, a->cost);
}

/* Most functions have a few rows, which the input often gives in order already. */
static void rows_sort(FunctionRow *rows, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (row_order(&rows[i - 1], &rows[i]) > 0) {
            qsort(rows, count, sizeof *rows, row_order);
            return;
        }
    }
}

static FunctionRow rows_add_up(Scope *scope, const FunctionRow *rows, size_t count)
{
    FunctionRow sum = {rows->spelled, .file = rows->file};
    Text lines = {.scope = scope};
    for (size_t i = 0; i < count; i++) {
        sum.cost += rows[i].cost;
        sum.calls += rows[i].calls;
        if (rows[i].lines)
            text_add(&lines, rows[i].lines);
    }
    sum.lines = lines.data;
    return sum;
}

static void merge_alike_rows(Scope *scope, Function *function)
{
    FunctionRow *rows = function->rows;
    size_t kept = 0;
    for (size_t start = 0, end = 1; start < function->row_count; start = end++) {
        while (end < function->row_count && rows[end].file == rows[start].file &&
               rows[end].spelled == rows[start].spelled)
            end++;
        rows[kept++] =
            end - start > 1 ? rows_add_up(scope, rows + start, end - start) : rows[start];
    }
    function->row_count = kept;
}

static PackedLines take_lines(CostFiller *filler, const Profile *profile, size_t row)
{
    /* The lines of a diff mix both builds'. */
    if (!profile->lines.bytes.count || filler->builds->is_diff)
        return NULL;
    char *start = filler->spare_bytes;
    char *end = line_store_copy(&profile->lines, row, start);
    if (end == start)
        return NULL;
    *end = '\0';
    filler->spare_bytes = end + 1;
    return start;
}

static void add_rows(CostFiller *filler, Function *function, const NamedSymbol *symbol)
{
    const SideSymbols *side = filler->side;
    for (uint32_t number = symbol->first_row; number; number = side->next_rows[number - 1]) {
        const Row *row = &side->profile->rows.items[number - 1];
        int64_t cost = symbol->function_side == symbol->side ? row->cost : -row->cost;
        function->cost += cost;
        function->rows[function->row_count++] =
            (FunctionRow){symbol->spelling->text,
                          side->row_files[number - 1] ? side->row_files[number - 1] : symbol->file,
                          cost, symbol->calls, take_lines(filler, side->profile, number - 1)};
    }
}

static void fill_function(CostFiller *filler, SymbolSpan span)
{
    Function *function = symbol_function(filler->builds, span.items[0]);
    function->rows = filler->spare_rows;
    for (size_t i = 0; i < span.count; i++)
        add_rows(filler, function, span.items[i]);
    if (function->row_count > 1) {
        rows_sort(function->rows, function->row_count);
        /* The cut-off bounds each row of one table, so rows there stay apart even if alike. */
        const Profile *profile = filler->side->profile;
        if (filler->builds->is_diff || !profile->is_cut || profile->files.count > 1)
            merge_alike_rows(filler->scope, function);
    }
    filler->spare_rows += function->row_count;
}

void costs_fill(Scope *scope, const Builds *builds, const SideSymbols *side)
{
    const Profile *profile = side->profile;
    size_t bytes = profile->lines.bytes.count + profile->lines.stretches.count;
    CostFiller filler = {scope, builds, side, RESERVE(scope, FunctionRow, profile->rows.count),
                         RESERVE(scope, char, bytes)};
    for (size_t i = 0; i < side->functions.count; i++)
        fill_function(&filler, side->functions.items[i]);
}
