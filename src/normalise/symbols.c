#include "normalise/steps.h"

#include <stdlib.h>

#include "base/index.h"

static void name_symbols(Rewriter *rewriter, SideSymbols *side, Side which, bool may_use_threads)
{
    const Profile *profile = side->profile;
    for (size_t i = 0; i < profile->symbols.count; i++) {
        const Symbol *symbol = &profile->symbols.items[i];
        NamedSymbol *named = &side->symbols[i];
        *named = (NamedSymbol){rewriter_queue(rewriter, symbol->name), .side = which};
        bool is_beside =
            i && symbol->file == symbol[-1].file && symbol->object == symbol[-1].object;
        named->file =
            is_beside ? named[-1].file : rewriter_path(rewriter, NAME_OF_FILE, symbol->file);
        named->object =
            is_beside ? named[-1].object : rewriter_path(rewriter, NAME_OF_OBJECT, symbol->object);
    }
    rewriter_flush(rewriter, profile->path, may_use_threads);
}

static void link_rows(Scope *scope, Rewriter *rewriter, SideSymbols *side)
{
    const Profile *profile = side->profile;
    side->next_rows = RESERVE(scope, uint32_t, profile->rows.count);
    side->row_files = RESERVE(scope, const char *, profile->rows.count);
    for (uint32_t i = 0; i < profile->rows.count; i++) {
        const Row *row = &profile->rows.items[i];
        NamedSymbol *symbol = &side->symbols[row->symbol];
        side->next_rows[i] = symbol->first_row;
        symbol->first_row = i + 1;
        symbol->cost += row->cost;
        side->row_files[i] = row->file == profile->symbols.items[row->symbol].file
                                 ? NULL
                                 : rewriter_path(rewriter, NAME_OF_FILE, row->file);
    }
}

static void name_call_files(Scope *scope, Rewriter *rewriter, SideSymbols *side)
{
    const Strings *files = &side->profile->call_files;
    side->call_files = RESERVE(scope, const char *, files->count);
    for (size_t i = 0; i < files->count; i++)
        side->call_files[i] = rewriter_path(rewriter, NAME_OF_FILE, files->items[i]);
}

static int name_order(const void *left, const void *right)
{
    const NamedSymbol *a = *(NamedSymbol *const *)left;
    const NamedSymbol *b = *(NamedSymbol *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : ORDER(a->side, b->side);
}

static NamedSymbol **sort_by_name(Scope *scope, NamedSymbol *named, size_t count)
{
    NamedSymbol **sorted = RESERVE(scope, NamedSymbol *, count);
    Scope *scratch = scope_child(scope);
    Index index = {RESERVE(scratch, Keyed, count), count, count};
    for (uint32_t i = 0; i < count; i++) {
        const char *name = named[i].name = named[i].spelling->name;
        index.items[i] = (Keyed){name_record(name)->hash, i, (uint32_t)(uintptr_t)name};
    }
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

NamedSymbols symbols_name(Scope *scope, Rewriter *rewriter, const Profile *const profiles[SIDES],
                          const NormaliseOptions *options)
{
    NamedSymbols symbols = {0};
    for (Side side = BASE; side < SIDES; side++)
        symbols.count += profiles[side] ? profiles[side]->symbols.count : 0;
    NamedSymbol *all = RESERVE(scope, NamedSymbol, symbols.count);
    NamedSymbol *next = all;
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = profiles[side];
        if (!profile)
            continue;
        SideSymbols *own = &symbols.sides[side];
        *own = (SideSymbols){profile, next,
                             .counted_nothing = profile->total.known && !profile->total.value &&
                                                !profile->may_be_zero};
        next += profile->symbols.count;
        name_symbols(rewriter, own, side, options->may_use_threads);
        link_rows(scope, rewriter, own);
        if (options->has_sites)
            name_call_files(scope, rewriter, own);
    }
    symbols.sorted = sort_by_name(scope, all, symbols.count);
    return symbols;
}
