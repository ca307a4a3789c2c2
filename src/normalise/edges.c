#include "normalise/edges.h"

#include <stdlib.h>

/* A call record or an edge, with the keys that it is sorted by. */
enum { BY_CALLER, BY_CALLEE, BY_RECORD, ARC_KEYS };

typedef struct {
    uint32_t keys[ARC_KEYS];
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
            arcs.items[arcs.count++] = (KeyedCall){{caller->function, callee->function, i}};
        if (edge_is_call(caller, callee))
            build->functions.items[callee->function].calls += call->count;
    }
    return arcs;
}

static bool arcs_are_parallel(const KeyedCall *a, const KeyedCall *b)
{
    return a->keys[BY_CALLER] == b->keys[BY_CALLER] && a->keys[BY_CALLEE] == b->keys[BY_CALLEE];
}

/* Makes one edge of the records between two functions. Notes it at the first of those records. */
static void attach_callees(Scope *scope, Build *build, const Call *calls, const KeyedCalls *arcs,
                           Edge **by_record)
{
    size_t count = 0;
    for (size_t i = 0; i < arcs->count; i++)
        count += !i || !arcs_are_parallel(&arcs->items[i - 1], &arcs->items[i]);
    Edge *edges = NEW(scope, Edge, count);
    for (size_t made = 0, i = 0; made < count; made++) {
        KeyedCall arc = arcs->items[i];
        Edge *edge = by_record[arc.keys[BY_RECORD]] = &edges[made];
        edge->other = arc.keys[BY_CALLEE];
        for (; i < arcs->count && arcs_are_parallel(&arc, &arcs->items[i]); i++) {
            const Call *call = &calls[arcs->items[i].keys[BY_RECORD]];
            edge->count += call->count;
            edge->cost = count_add_capped(edge->cost, call->cost);
        }
        Edges *callees = &build->functions.items[arc.keys[BY_CALLER]].callees;
        if (!callees->count++)
            callees->items = edge;
    }
}

static void assign_slots(Scope *scratch, const Build *build, const SideSymbols *side,
                         Edge **by_record)
{
    uint32_t *taken = NEW(scratch, uint32_t, build->functions.count);
    for (size_t i = 0; i < side->profile->calls.count; i++)
        if (by_record[i])
            by_record[i]->slot =
                taken[side->symbols[side->profile->calls.items[i].caller].function]++;
}

void edges_add_callers(Scope *scope, Build *build)
{
    Function *functions = build->functions.items;
    Scope *scratch = scope_child(scope);
    uint32_t *next = NEW(scratch, uint32_t, build->functions.count + 1);
    for (size_t i = 0; i < build->functions.count; i++)
        for (size_t j = 0; j < functions[i].callees.count; j++)
            next[functions[i].callees.items[j].other + 1]++;
    for (size_t i = 0; i < build->functions.count; i++)
        next[i + 1] += next[i];
    Edge *edges = NEW(scope, Edge, next[build->functions.count]);
    for (size_t i = 0; i < build->functions.count; i++)
        functions[i].callers = (Edges){edges + next[i], next[i + 1] - next[i]};
    for (uint32_t i = 0; i < build->functions.count; i++) {
        for (size_t j = 0; j < functions[i].callees.count; j++) {
            const Edge *callee = &functions[i].callees.items[j];
            edges[next[callee->other]++] = (Edge){i, callee->slot, callee->count, callee->cost};
        }
    }
    scope_free(scratch);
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

/* The arcs are sorted by caller. */
static void attach_sites(Scope *scope, Build *build, const Profile *profile, const KeyedCalls *arcs,
                         Rewriter *rewriter)
{
    size_t count = 0;
    for (size_t i = 0; i < arcs->count; i++)
        count += profile->calls.items[arcs->items[i].keys[BY_RECORD]].line != 0;
    CallSite *sites = NEW(scope, CallSite, count);
    for (size_t i = 0; i < arcs->count; sites += count) {
        uint32_t caller = arcs->items[i].keys[BY_CALLER];
        for (count = 0; i < arcs->count && arcs->items[i].keys[BY_CALLER] == caller; i++) {
            const Call *call = &profile->calls.items[arcs->items[i].keys[BY_RECORD]];
            if (call->line)
                sites[count++] =
                    (CallSite){rewriter_file(rewriter, profile->call_files.items[call->file]),
                               call->line, arcs->items[i].keys[BY_CALLEE], call->count, call->cost};
        }
        build->functions.items[caller].sites = sites_merge(sites, count);
    }
}

void edges_build(Scope *scope, Build *build, const SideSymbols *side, Rewriter *rewriter,
                 bool has_sites)
{
    Scope *scratch = scope_child(scope);
    KeyedCalls arcs = arcs_gather(scratch, build, side);
    arcs_sort(&arcs, BY_CALLEE, build->functions.count);
    arcs_sort(&arcs, BY_CALLER, build->functions.count);
    Edge **by_record = NEW(scratch, Edge *, side->profile->calls.count);
    attach_callees(scope, build, side->profile->calls.items, &arcs, by_record);
    assign_slots(scratch, build, side, by_record);
    if (has_sites)
        attach_sites(scope, build, side->profile, &arcs, rewriter);
    scope_free(scratch);
}
