#include "normalise/normalise.h"

#include "normalise/build_folders.h"
#include "normalise/costs.h"
#include "normalise/edges.h"
#include "normalise/means.h"
#include "normalise/namesakes.h"
#include "normalise/totals.h"

/* Whether a symbol gives its function's name and file before another: the larger does. */
static bool symbol_leads(const NamedSymbol *a, const NamedSymbol *b)
{
    if (count_abs(a->cost) != count_abs(b->cost))
        return count_abs(a->cost) > count_abs(b->cost);
    if (a->file != b->file)
        return strcmp(a->file, b->file) < 0;
    return strcmp(a->spelling->spelled, b->spelling->spelled) < 0;
}

static void add_function(Scope *scope, Builds *builds, const NamedSymbols *symbols, SymbolSpan span,
                         size_t identity)
{
    const NamedSymbol *leader = span.items[0];
    const Profile *profile = symbols->sides[leader->side].profile;
    Function function = {.identity = identity};
    int64_t cost = 0;
    for (size_t i = 0; i < span.count; i++) {
        const NamedSymbol *symbol = span.items[i];
        cost += symbol->cost;
        function.lines += profile->symbols.items[symbol_index(symbols, symbol)].lines;
        leader = i && symbol_leads(symbol, leader) ? symbol : leader;
        if (symbol->object && (!function.object || strcmp(symbol->object, function.object) < 0))
            function.object = symbol->object;
    }
    if (builds->is_diff)
        function.lines = 0; /* The lines of a diff are sums. */
    function.side = builds->is_diff && cost < 0 ? BASE : leader->side;
    function.name = leader->spelling->name;
    function.key = leader->spelling->key;
    function.rewrites = leader->spelling->rewrites;
    function.file = leader->file;
    Build *build = &builds->sides[function.side];
    for (size_t i = 0; i < span.count; i++) {
        const Symbol *given = &profile->symbols.items[symbol_index(symbols, span.items[i])];
        if (span.items[i]->file == function.file)
            function.line = line_lower(function.line, given->line);
        span.items[i]->function = (uint32_t)build->functions.count;
        span.items[i]->function_side = function.side;
    }
    VEC_PUSH(scope, build->functions, function);
}

static bool are_identical(const NamedSymbol *a, const NamedSymbol *b)
{
    return a->spelling->name == b->spelling->name && a->telling_file == b->telling_file &&
           a->telling_object == b->telling_object;
}

/* Says which function each symbol belongs to. The functions have no costs yet. */
static void add_functions(Scope *scope, Builds *builds, const NamedSymbols *symbols)
{
    NamedSymbol **sorted = symbols->sorted;
    for (Side side = BASE; side < SIDES; side++) {
        Build *build = &builds->sides[side];
        if (symbols->sides[side].profile)
            build->functions.items =
                scope_grow(scope, NULL, &build->functions.capacity,
                           symbols->sides[side].profile->symbols.count, sizeof(Function));
    }
    for (size_t identity = 0, start = 0, end = 1; start < symbols->count; end++) {
        bool is_identical = end < symbols->count && are_identical(sorted[start], sorted[end]);
        if (is_identical && sorted[end]->side == sorted[start]->side)
            continue;
        add_function(scope, builds, symbols, (SymbolSpan){sorted + start, end - start}, identity);
        identity += !is_identical;
        start = end;
    }
}

/* For another event, before these builds have their costs. */
static Builds *functions_copy(Scope *scope, const Builds *builds)
{
    Builds *copy = NEW(scope, Builds, 1);
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < builds->sides[side].functions.count; i++)
            VEC_PUSH(scope, copy->sides[side].functions, builds->sides[side].functions.items[i]);
    return copy;
}

static void fill_event(Scope *scope, Builds *builds, const NamedSymbols *symbols, bool has_sites)
{
    costs_fill(scope, builds, symbols);
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = symbols->sides[side].profile;
        if (profile && builds->has_graph)
            edges_build(scope, &builds->sides[side], &symbols->sides[side], symbols->rewriter,
                        has_sites);
        if (profile && profile->runs.count)
            means_take(scope, builds, symbols, side);
    }
    totals_finish(builds);
    builds->rewrites = rewriter_used(symbols->rewriter);
}

Builds *normalise_sparingly(Scope *scope, const Profile *base, const Profile *candidate,
                            const Rules *rewrites, MemorySavings savings)
{
    Builds *first = NEW(scope, Builds, 1);
    Scope *scratch = scope_child(scope);
    NamedSymbols symbols =
        symbols_name(scratch, rewriter_new(scratch, scope, rewrites), base, candidate);
    totals_begin(scope, first, &symbols);
    build_folders_unite(scratch, &symbols);
    namesakes_tell_apart(scratch, &symbols);
    add_functions(scope, first, &symbols);
    for (Builds *builds = first; builds; builds = builds->next_event) {
        if (builds != first)
            totals_begin(scope, builds, &symbols);
        const Profile *either = symbols.sides[base ? BASE : CANDIDATE].profile;
        assert(either);
        if (either->event_count > 1)
            builds->next_event = functions_copy(scope, builds);
        fill_event(scope, builds, &symbols, !savings.omits_sites);
        for (Side side = BASE; side < SIDES; side++)
            if (symbols.sides[side].profile)
                symbols.sides[side].profile++;
    }
    scope_free(scratch);
    if (savings.profiles)
        scope_free(savings.profiles);
    for (Builds *builds = first; builds; builds = builds->next_event)
        for (Side side = BASE; builds->has_graph && side < SIDES; side++)
            edges_add_callers(scope, &builds->sides[side]);
    return first;
}

Builds *normalise(Scope *scope, const Profile *base, const Profile *candidate,
                  const Rules *rewrites)
{
    return normalise_sparingly(scope, base, candidate, rewrites, (MemorySavings){0});
}

const Build *normalise_run(Scope *scope, const Profile *profile, const Rules *rewrites)
{
    const Builds *builds = normalise(scope, profile, NULL, rewrites);
    return &(profile->only_pairs ? builds->next_event : builds)->sides[BASE];
}

void builds_take_next_event(Builds *builds)
{
    Builds next = *builds->next_event;
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < next.sides[side].functions.count; i++)
            builds->sides[side].functions.items[i] = next.sides[side].functions.items[i];
        next.sides[side].functions = builds->sides[side].functions;
    }
    *builds = next;
}
