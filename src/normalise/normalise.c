#include "normalise/normalise.h"

#include "base/halves.h"
#include "normalise/steps.h"

/* With fewer on the two sides, starting a thread takes longer than it saves. */
enum { THREAD_FROM_SYMBOLS = 4000 };

/* Whether a symbol gives its function's name and file before another: the larger does. */
static bool symbol_leads(const NamedSymbol *a, const NamedSymbol *b)
{
    if (count_abs(a->cost) != count_abs(b->cost))
        return count_abs(a->cost) > count_abs(b->cost);
    if (a->file != b->file)
        return strcmp(a->file, b->file) < 0;
    return strcmp(a->spelling->text, b->spelling->text) < 0;
}

static void add_function(Builds *builds, SideSymbols *side, SymbolSpan span, size_t identity)
{
    const NamedSymbol *leader = span.items[0];
    const char *object = NULL;
    int64_t cost = 0;
    for (size_t i = 0; i < span.count; i++) {
        const NamedSymbol *symbol = span.items[i];
        cost += symbol->cost;
        leader = i && symbol_leads(symbol, leader) ? symbol : leader;
        if (symbol->object && symbol->object != object &&
            (!object || strcmp(symbol->object, object) < 0))
            object = symbol->object;
    }
    Side placed = builds->is_diff && cost < 0 ? BASE : leader->side;
    Build *build = &builds->sides[placed];
    Function *function = &build->functions.items[build->functions.count];
    *function = (Function){leader->name,  leader->spelling->key,      leader->file,
                           object,        leader->spelling->rewrites, identity,
                           .side = placed};
    for (size_t i = 0; i < span.count; i++) {
        NamedSymbol *symbol = span.items[i];
        const Symbol *given = &side->profile->symbols.items[symbol - side->symbols];
        function->lines += builds->is_diff ? 0 : given->lines; /* The lines of a diff are sums. */
        if (symbol->file == function->file)
            function->line = line_lower(function->line, given->line);
        symbol->function = (uint32_t)build->functions.count;
        symbol->function_side = placed;
    }
    build->functions.count++;
    side->functions.items[side->functions.count++] = span;
}

static bool are_identical(const NamedSymbol *a, const NamedSymbol *b)
{
    return a->name == b->name && a->telling_file == b->telling_file &&
           a->telling_object == b->telling_object;
}

/* Says which function each symbol belongs to. The functions have no costs yet. */
static void add_functions(Scope *scope, Scope *scratch, Builds *builds, NamedSymbols *symbols)
{
    NamedSymbol **sorted = symbols->sorted;
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = symbols->sides[builds->is_diff ? CANDIDATE : side].profile;
        size_t most = profile ? profile->symbols.count : 0;
        builds->sides[side].functions.items = RESERVE(scope, Function, most);
        builds->sides[side].functions.capacity = most;
        symbols->sides[side].functions.items = RESERVE(scratch, SymbolSpan, most);
    }
    for (size_t identity = 0, start = 0, end = 1; start < symbols->count; end++) {
        bool is_identical = end < symbols->count && are_identical(sorted[start], sorted[end]);
        if (is_identical && sorted[end]->side == sorted[start]->side)
            continue;
        add_function(builds, &symbols->sides[sorted[start]->side],
                     (SymbolSpan){sorted + start, end - start}, identity);
        identity += !is_identical;
        start = end;
    }
}

/* For another event, before the first has its costs. */
static void copy_functions(Scope *scope, Builds *copy, const Builds *first)
{
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < first->sides[side].functions.count; i++)
            VEC_PUSH(scope, copy->sides[side].functions, first->sides[side].functions.items[i]);
}

static void count_calls(const SideSymbols *side)
{
    for (size_t i = 0; i < side->profile->calls.count; i++) {
        const Call *call = &side->profile->calls.items[i];
        side->symbols[call->callee].calls += call->count;
    }
}

typedef struct {
    EventBuilds events;
    NamedSymbols symbols;
} Filling;

/* Once the symbols have their functions, neither side needs the other. */
static void fill_side(Scope *scope, void *context, size_t half)
{
    Filling *filling = context;
    Side side = (Side)half;
    SideSymbols *own = &filling->symbols.sides[side];
    if (!own->profile)
        return;
    count_calls(own);
    for (size_t event = 0; event < filling->events.count; event++) {
        Builds *builds = &filling->events.items[event];
        own->profile += event > 0;
        costs_fill(scope, builds, own);
        if (builds->has_graph)
            edges_build(scope, &builds->sides[side], own);
        if (own->profile->runs.count)
            means_take(scope, builds, &filling->symbols, side);
    }
}

static void finish_side(Scope *scope, void *context, size_t side)
{
    const EventBuilds *events = context;
    for (size_t event = 0; event < events->count; event++)
        if (events->items[event].has_graph)
            edges_finish(scope, &events->items[event].sides[side]);
}

static EventBuilds events_begin(Scope *scope, NamedSymbols symbols)
{
    const Profile *either = symbols.sides[symbols.sides[BASE].profile ? BASE : CANDIDATE].profile;
    assert(either);
    EventBuilds events = {NEW(scope, Builds, either->event_count), either->event_count};
    for (size_t event = 0; event < events.count; event++) {
        totals_begin(scope, &events.items[event], &symbols);
        for (Side side = BASE; side < SIDES; side++)
            if (symbols.sides[side].profile)
                symbols.sides[side].profile++;
    }
    return events;
}

EventBuilds normalise(Scope *scope, const Profile *base, const Profile *candidate,
                      NormaliseOptions options)
{
    Scope *scratch = scope_child(scope);
    NameTable *names = options.names ? options.names : name_table_new(scope);
    Rewriter *rewriter = rewriter_new(scratch, names, &options.rewrites);
    NamedSymbols symbols =
        symbols_name(scratch, rewriter, (const Profile *[]){base, candidate}, &options);
    EventBuilds events = events_begin(scope, symbols);
    build_folders_unite(scratch, names, &symbols);
    namesakes_tell_apart(scratch, &symbols);
    add_functions(scope, scratch, &events.items[0], &symbols);
    for (size_t event = 1; event < events.count; event++)
        copy_functions(scope, &events.items[event], &events.items[0]);
    bool in_parallel = options.may_use_threads && base && symbols.count >= THREAD_FROM_SYMBOLS;
    halves_run(scope, in_parallel, fill_side, &(Filling){events, symbols});
    for (size_t event = 0; event < events.count; event++) {
        totals_finish(&events.items[event]);
        citations_add_all(scope, &events.items[event].rewrites, rewriter_used(rewriter));
    }
    scope_free(scratch);
    if (options.profiles)
        scope_free(options.profiles);
    halves_run(scope, in_parallel && events.items[0].has_graph, finish_side, &events);
    return events;
}

const Build *normalise_run(Scope *scope, const Profile *profile, const Rules *rewrites)
{
    EventBuilds events =
        normalise(scope, profile, NULL, (NormaliseOptions){*rewrites, .has_sites = true});
    return &events.items[profile->only_pairs].sides[BASE];
}

const char *normalise_name(Scope *scope, const Rules *rewrites, NameKind kind, const char *name,
                           const char *path)
{
    Rewriter *rewriter = rewriter_new(scope, name_table_new(scope), rewrites);
    if (kind != NAME_OF_FUNCTION)
        return rewriter_path(rewriter, kind, name);
    const NameRecord *record = rewriter_queue(rewriter, name);
    rewriter_flush(rewriter, path, false);
    return record->key;
}

void builds_take_event(EventBuilds events, size_t event)
{
    Builds *first = &events.items[0];
    Builds next = events.items[event];
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < next.sides[side].functions.count; i++)
            first->sides[side].functions.items[i] = next.sides[side].functions.items[i];
        next.sides[side].functions = first->sides[side].functions;
    }
    *first = next;
}
