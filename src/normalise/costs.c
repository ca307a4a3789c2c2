#include "normalise/costs.h"

#include <stdlib.h>

typedef struct {
    Scope *scope;
    const Builds *builds;
    const NamedSymbols *symbols;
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
    filler->spare_bytes = end + (end > start);
    return end > start ? start : NULL;
}

static void add_rows(CostFiller *filler, Function *function, const NamedSymbol *symbol)
{
    const SideSymbols *side = &filler->symbols->sides[symbol->side];
    const char *own_file = side->profile->symbols.items[symbol_index(filler->symbols, symbol)].file;
    for (uint32_t number = symbol->first_row; number; number = side->next_rows[number - 1]) {
        const Row *row = &side->profile->rows.items[number - 1];
        int64_t cost = symbol->function_side == symbol->side ? row->cost : -row->cost;
        function->cost += cost;
        function->rows[function->row_count++] = (FunctionRow){
            symbol->spelling->spelled,
            row->file == own_file ? symbol->file
                                  : rewriter_file(filler->symbols->rewriter, row->file),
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
        qsort(function->rows, function->row_count, sizeof *function->rows, row_order);
        /* The cut-off bounds each row of one table, so rows there stay apart even if alike. */
        const Profile *profile = filler->symbols->sides[span.items[0]->side].profile;
        if (filler->builds->is_diff || !profile->is_cut || profile->files.count > 1)
            merge_alike_rows(filler->scope, function);
    }
    filler->spare_rows += function->row_count;
}

void costs_fill(Scope *scope, Builds *builds, const NamedSymbols *symbols)
{
    size_t rows = 0;
    size_t bytes = 0;
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = symbols->sides[side].profile;
        rows += profile ? profile->rows.count : 0;
        bytes += profile ? profile->lines.bytes.count + profile->lines.stretches.count : 0;
    }
    CostFiller filler = {scope, builds, symbols, NEW(scope, FunctionRow, rows),
                         NEW(scope, char, bytes)};
    SymbolSpan span;
    for (size_t i = 0; i < symbols->count; i += span.count)
        fill_function(&filler, span = symbols_of_function(symbols, i));
}
