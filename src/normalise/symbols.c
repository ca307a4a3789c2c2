#include "normalise/symbols.h"

#include <stdlib.h>

#include "base/index.h"

static SideSymbols side_name(Scope *scope, Rewriter *rewriter, const Profile *profile, Side side,
                             NamedSymbol *named)
{
    for (size_t i = 0; i < profile->symbols.count; i++) {
        const Symbol *symbol = &profile->symbols.items[i];
        named[i].spelling = rewriter_function(rewriter, symbol->name, profile->path);
        named[i].file = rewriter_file(rewriter, symbol->file);
        named[i].object = rewriter_object(rewriter, symbol->object);
        named[i].side = side;
    }
    uint32_t *next_rows = NEW(scope, uint32_t, profile->rows.count);
    for (uint32_t i = 0; i < profile->rows.count; i++) {
        NamedSymbol *symbol = &named[profile->rows.items[i].symbol];
        next_rows[i] = symbol->first_row;
        symbol->first_row = i + 1;
        symbol->cost += profile->rows.items[i].cost;
    }
    for (size_t i = 0; i < profile->calls.count; i++)
        named[profile->calls.items[i].callee].calls += profile->calls.items[i].count;
    return (SideSymbols){profile, named, next_rows, profile->total.known && !profile->total.value};
}

static int name_order(const void *left, const void *right)
{
    const NamedSymbol *a = *(NamedSymbol *const *)left;
    const NamedSymbol *b = *(NamedSymbol *const *)right;
    int order = strcmp(a->spelling->name, b->spelling->name);
    return order ? order : ORDER(a->side, b->side);
}

static NamedSymbol **sort_by_name(Scope *scope, NamedSymbol *named, size_t count)
{
    NamedSymbol **sorted = NEW(scope, NamedSymbol *, count);
    Scope *scratch = scope_child(scope);
    Index index = {NEW(scratch, Keyed, count), count, count};
    for (size_t i = 0; i < count; i++)
        index.items[i] = (Keyed){named[i].spelling->hash, (uint32_t)i,
                                 (uint32_t)(uintptr_t)named[i].spelling->name};
    index_sort(scratch, &index);
    for (size_t start = 0, end; start < count; start = end) {
        end = index_run_end(&index, start);
        bool collides = false;
        for (size_t i = start; i < end; i++) {
            sorted[i] = &named[index.items[i].item];
            collides |= index.items[i].detail != index.items[start].detail;
        }
        if (collides)
            qsort(sorted + start, end - start, sizeof *sorted, name_order);
    }
    scope_free(scratch);
    return sorted;
}

NamedSymbols symbols_name(Scope *scope, Rewriter *rewriter, const Profile *base,
                          const Profile *candidate)
{
    size_t base_count = base ? base->symbols.count : 0;
    NamedSymbols symbols = {rewriter,
                            .count = base_count + (candidate ? candidate->symbols.count : 0)};
    NamedSymbol *named = NEW(scope, NamedSymbol, symbols.count);
    if (base)
        symbols.sides[BASE] = side_name(scope, rewriter, base, BASE, named);
    if (candidate)
        symbols.sides[CANDIDATE] =
            side_name(scope, rewriter, candidate, CANDIDATE, named + base_count);
    symbols.sorted = sort_by_name(scope, named, symbols.count);
    return symbols;
}

SymbolSpan symbols_of_name(const NamedSymbols *symbols, size_t start)
{
    SymbolSpan span = {symbols->sorted + start, 1};
    while (start + span.count < symbols->count &&
           span.items[span.count]->spelling->name == span.items[0]->spelling->name)
        span.count++;
    return span;
}

SymbolSpan symbols_of_function(const NamedSymbols *symbols, size_t start)
{
    SymbolSpan span = {symbols->sorted + start, 1};
    while (start + span.count < symbols->count &&
           span.items[span.count]->function == span.items[0]->function &&
           span.items[span.count]->function_side == span.items[0]->function_side)
        span.count++;
    return span;
}
