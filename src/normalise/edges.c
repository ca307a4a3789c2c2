#include "base/sort.h"
#include "normalise/steps.h"

/* The call records that lead from one function to another, by caller, each caller's in code order.
 */
typedef struct {
    uint32_t *records;
    uint32_t *callees; /* Beside each record. */
    uint32_t *starts;  /* By caller, and one more for the end. */
} CallsByCaller;

/* Also counts each function's calls. */
static CallsByCaller calls_by_caller(Scope *scratch, Build *build, const SideSymbols *side)
{
    const Call *calls = side->profile->calls.items;
    size_t count = side->profile->calls.count;
    uint32_t *starts = NEW(scratch, uint32_t, build->functions.count + 2);
    for (size_t i = 0; i < count; i++) {
        const NamedSymbol *caller = &side->symbols[calls[i].caller];
        const NamedSymbol *callee = &side->symbols[calls[i].callee];
        starts[caller->function + 2] += caller->function != callee->function;
        if (edge_is_call(caller, callee))
            build->functions.items[callee->function].calls += calls[i].count;
    }
    for (size_t i = 0; i < build->functions.count; i++)
        starts[i + 2] += starts[i + 1];
    CallsByCaller sorted = {RESERVE(scratch, uint32_t, count), RESERVE(scratch, uint32_t, count),
                            starts};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t caller = side->symbols[calls[i].caller].function;
        uint32_t callee = side->symbols[calls[i].callee].function;
        if (caller != callee) {
            uint32_t at = starts[caller + 1]++;
            sorted.records[at] = i;
            sorted.callees[at] = callee;
        }
    }
    return sorted;
}

static size_t count_edges(Scope *scratch, const CallsByCaller *sorted, size_t functions)
{
    uint32_t *last_callers = NEW(scratch, uint32_t, functions); /* By callee, counted from 1. */
    size_t count = 0;
    for (uint32_t caller = 0; caller < functions; caller++) {
        for (size_t i = sorted->starts[caller]; i < sorted->starts[caller + 1]; i++) {
            count += last_callers[sorted->callees[i]] != caller + 1;
            last_callers[sorted->callees[i]] = caller + 1;
        }
    }
    return count;
}

/* Makes one edge of all the records between two functions. */
static void attach_callees(Scope *scope, Scope *scratch, Build *build, const Call *calls,
                           const CallsByCaller *sorted)
{
    size_t functions = build->functions.count;
    Edge *edges = RESERVE(scope, Edge, count_edges(scratch, sorted, functions));
    uint32_t *last_edges = NEW(scratch, uint32_t, functions); /* By callee, counted from 1. */
    for (uint32_t caller = 0, made = 0; caller < functions; caller++) {
        uint32_t first = made;
        for (size_t i = sorted->starts[caller]; i < sorted->starts[caller + 1]; i++) {
            const Call *call = &calls[sorted->records[i]];
            uint32_t callee = sorted->callees[i];
            if (last_edges[callee] > first) {
                Edge *edge = &edges[last_edges[callee] - 1];
                edge->count += call->count;
                edge->cost = count_add_capped(edge->cost, call->cost);
            } else {
                edges[made] = (Edge){callee, made - first, call->count, call->cost};
                last_edges[callee] = ++made;
            }
        }
        build->functions.items[caller].callees = (Edges){edges + first, made - first};
    }
}

static Edges *edges_of(Function *function, bool are_callers)
{
    return are_callers ? &function->callers : &function->callees;
}

/* Writes each function's edges at the functions that they lead to, where `next` has room. */
static void edges_mirror(const Build *build, bool from_callers, Edge **next)
{
    for (uint32_t i = 0; i < build->functions.count; i++) {
        Edges edges = *edges_of(&build->functions.items[i], from_callers);
        for (size_t j = 0; j < edges.count; j++) {
            const Edge *edge = &edges.items[j];
            *next[edge->other]++ = (Edge){i, edge->slot, edge->count, edge->cost};
        }
    }
}

void edges_finish(Scope *scope, Build *build)
{
    Function *functions = build->functions.items;
    size_t count = build->functions.count;
    Scope *scratch = scope_child(scope);
    uint32_t *callers = NEW(scratch, uint32_t, count);
    size_t all = 0;
    for (size_t i = 0; i < count; i++) {
        all += functions[i].callees.count;
        for (size_t j = 0; j < functions[i].callees.count; j++)
            callers[functions[i].callees.items[j].other]++;
    }
    Edge *edges = RESERVE(scope, Edge, all);
    Edge **next = RESERVE(scratch, Edge *, count);
    for (size_t i = 0; i < count; edges += callers[i++])
        functions[i].callers = (Edges){next[i] = edges, callers[i]};
    edges_mirror(build, false, next);
    /* Mirroring them back sorts the callees. */
    for (size_t i = 0; i < count; i++)
        next[i] = (Edge *)functions[i].callees.items;
    edges_mirror(build, true, next);
    scope_free(scratch);
}

static int site_order(const void *left, const void *right)
{
    const CallSite *a = left;
    const CallSite *b = right;
    if (a->callee != b->callee)
        return ORDER(a->callee, b->callee);
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->address, b->address);
}

static void add_site(void *into, const void *from)
{
    CallSite *sum = into;
    const CallSite *site = from;
    sum->count += site->count;
    sum->cost = count_add_capped(sum->cost, site->cost);
}

static CallSites sites_merge(CallSite *sites, size_t count)
{
    return (CallSites){sites, sort_and_merge(sites, count, sizeof *sites, site_order, add_site)};
}

static void attach_sites(Scope *scope, Build *build, const SideSymbols *side,
                         const CallsByCaller *sorted)
{
    const Call *calls = side->profile->calls.items;
    size_t count = 0;
    for (size_t i = 0; i < sorted->starts[build->functions.count]; i++)
        count += calls[sorted->records[i]].line != 0;
    CallSite *sites = RESERVE(scope, CallSite, count);
    for (size_t caller = 0; caller < build->functions.count; caller++, sites += count) {
        count = 0;
        for (size_t i = sorted->starts[caller]; i < sorted->starts[caller + 1]; i++) {
            const Call *call = &calls[sorted->records[i]];
            if (call->line)
                sites[count++] = (CallSite){side->call_files[call->file],
                                            call->line,
                                            sorted->callees[i],
                                            call->count,
                                            call->cost,
                                            call->address};
        }
        build->functions.items[caller].sites = sites_merge(sites, count);
    }
}

void edges_build(Scope *scope, Build *build, const SideSymbols *side)
{
    Scope *scratch = scope_child(scope);
    CallsByCaller sorted = calls_by_caller(scratch, build, side);
    attach_callees(scope, scratch, build, side->profile->calls.items, &sorted);
    if (side->call_files)
        attach_sites(scope, build, side, &sorted);
    scope_free(scratch);
}
