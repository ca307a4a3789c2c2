#include "normalise/edges.h"

#include <stdlib.h>

/* A call record or an edge, by its index, with the keys that it is sorted by. */
enum { BY_CALLER, BY_CALLEE, BY_ORDINAL, ARC_KEYS };

typedef struct {
    uint32_t keys[ARC_KEYS];
    uint32_t index;
} KeyedCall;

typedef struct {
    Scope *scratch;
    KeyedCall *items;
    KeyedCall *spare;
    size_t count;
} KeyedCalls;

/* A stable counting sort, by a key that is less than `bound`. */
static void arcs_sort(KeyedCalls *arcs, int key, size_t bound)
{
    uint32_t *starts = NEW(arcs->scratch, uint32_t, bound + 1);
    KeyedCall *from = arcs->items;
    KeyedCall *to = arcs->spare;
    for (size_t i = 0; i < arcs->count; i++)
        starts[from[i].keys[key] + 1]++;
    for (size_t i = 0; i < bound; i++)
        starts[i + 1] += starts[i];
    for (size_t i = 0; i < arcs->count; i++)
        to[starts[from[i].keys[key]]++] = from[i];
    arcs->items = to;
    arcs->spare = from;
}

/* Counts each function's calls, and returns the records that lead from one function to another. */
static KeyedCalls arcs_gather(Scope *scratch, Build *build, const SideSymbols *side)
{
    size_t count = side->profile->calls.count;
    KeyedCalls arcs = {scratch, NEW(scratch, KeyedCall, count), NEW(scratch, KeyedCall, count), 0};
    for (uint32_t i = 0; i < count; i++) {
        const Call *call = &side->profile->calls.items[i];
        const NamedSymbol *caller = &side->symbols[call->caller];
        const NamedSymbol *callee = &side->symbols[call->callee];
        if (caller->function != callee->function)
            arcs.items[arcs.count++] =
                (KeyedCall){{caller->function, callee->function, call->ordinal}, i};
        if (edge_is_call(caller, callee))
            build->functions.items[callee->function].calls += call->count;
    }
    return arcs;
}

static bool arcs_are_parallel(const KeyedCall *a, const KeyedCall *b)
{
    return a->keys[BY_CALLER] == b->keys[BY_CALLER] && a->keys[BY_CALLEE] == b->keys[BY_CALLEE];
}

/* Makes one edge of the records between two functions. The arcs then stand for those edges. */
static Edge *attach_callees(Scope *scope, Build *build, const Call *calls, KeyedCalls *arcs)
{
    size_t count = 0;
    for (size_t i = 0; i < arcs->count; i++)
        count += !i || !arcs_are_parallel(&arcs->items[i - 1], &arcs->items[i]);
    Edge *edges = NEW(scope, Edge, count);
    for (uint32_t made = 0, i = 0; made < count; made++) {
        KeyedCall arc = arcs->items[i];
        Edge *edge = &edges[made];
        edge->other = arc.keys[BY_CALLEE];
        for (; i < arcs->count && arcs_are_parallel(&arc, &arcs->items[i]); i++) {
            const Call *call = &calls[arcs->items[i].index];
            edge->count += call->count;
            edge->cost = count_add_capped(edge->cost, call->cost);
            if (call->ordinal < arc.keys[BY_ORDINAL])
                arc.keys[BY_ORDINAL] = call->ordinal;
        }
        Edges *callees = &build->functions.items[arc.keys[BY_CALLER]].callees;
        if (!callees->count++)
            callees->items = edge;
        arc.index = made;
        arcs->items[made] = arc;
    }
    arcs->count = count;
    return edges;
}

static void assign_slots(KeyedCalls arcs, Edge *edges, size_t functions)
{
    size_t bound = 0;
    for (size_t i = 0; i < arcs.count; i++)
        if (arcs.items[i].keys[BY_ORDINAL] >= bound)
            bound = (size_t)arcs.items[i].keys[BY_ORDINAL] + 1;
    arcs_sort(&arcs, BY_ORDINAL, bound);
    uint32_t *taken = NEW(arcs.scratch, uint32_t, functions);
    for (size_t i = 0; i < arcs.count; i++)
        edges[arcs.items[i].index].slot = taken[arcs.items[i].keys[BY_CALLER]]++;
}

static void attach_callers(Scope *scope, Build *build, const Edge *callees, const KeyedCalls *arcs)
{
    Edge *edges = NEW(scope, Edge, arcs->count);
    for (size_t i = 0; i < arcs->count; i++) {
        const KeyedCall *arc = &arcs->items[i];
        edges[i] = callees[arc->index];
        edges[i].other = arc->keys[BY_CALLER];
        Edges *callers = &build->functions.items[arc->keys[BY_CALLEE]].callers;
        if (!callers->count++)
            callers->items = &edges[i];
    }
}

static int site_order(const void *left, const void *right)
{
    const CallSite *a = left;
    const CallSite *b = right;
    if (a->callee != b->callee)
        return ORDER(a->callee, b->callee);
    return a->file != b->file ? strcmp(a->file, b->file) : ORDER(a->line, b->line);
}

/* Sorts one caller's sites, and adds up those that are alike. */
static CallSites sites_merge(CallSite *sites, size_t count)
{
    qsort(sites, count, sizeof *sites, site_order);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && !site_order(&sites[kept - 1], &sites[i])) {
            sites[kept - 1].count += sites[i].count;
            sites[kept - 1].cost = count_add_capped(sites[kept - 1].cost, sites[i].cost);
        } else {
            sites[kept++] = sites[i];
        }
    }
    return (CallSites){sites, kept};
}

static void attach_sites(Scope *scope, Scope *scratch, Build *build, const SideSymbols *side,
                         Rewriter *rewriter)
{
    const Profile *profile = side->profile;
    size_t count = profile->call_lines.count;
    KeyedCalls arcs = {scratch, NEW(scratch, KeyedCall, count), NEW(scratch, KeyedCall, count), 0};
    for (uint32_t i = 0; i < count; i++) {
        const Call *call = &profile->calls.items[profile->call_lines.items[i].call];
        KeyedCall arc = {
            {side->symbols[call->caller].function, side->symbols[call->callee].function}, i};
        if (arc.keys[BY_CALLER] != arc.keys[BY_CALLEE])
            arcs.items[arcs.count++] = arc;
    }
    arcs_sort(&arcs, BY_CALLER, build->functions.count);
    CallSite *sites = NEW(scope, CallSite, arcs.count);
    for (size_t start = 0, end = 0; start < arcs.count; start = end) {
        uint32_t caller = arcs.items[start].keys[BY_CALLER];
        for (; end < arcs.count && arcs.items[end].keys[BY_CALLER] == caller; end++) {
            const CallLine *line = &profile->call_lines.items[arcs.items[end].index];
            sites[end] = (CallSite){rewriter_file(rewriter, line->file), line->line,
                                    arcs.items[end].keys[BY_CALLEE], line->count, line->cost};
        }
        build->functions.items[caller].sites = sites_merge(sites + start, end - start);
    }
}

void edges_build(Scope *scope, Build *build, const SideSymbols *side, Rewriter *rewriter)
{
    Scope *scratch = scope_child(scope);
    size_t functions = build->functions.count;
    KeyedCalls arcs = arcs_gather(scratch, build, side);
    arcs_sort(&arcs, BY_CALLEE, functions);
    arcs_sort(&arcs, BY_CALLER, functions);
    Edge *callees = attach_callees(scope, build, side->profile->calls.items, &arcs);
    assign_slots(arcs, callees, functions);
    arcs_sort(&arcs, BY_CALLEE, functions);
    attach_callers(scope, build, callees, &arcs);
    attach_sites(scope, scratch, build, side, rewriter);
    scope_free(scratch);
}
