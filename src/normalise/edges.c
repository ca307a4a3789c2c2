#include "normalise/edges.h"

#include <stdlib.h>

typedef struct {
    uint32_t caller, callee, slot;
    int64_t count, cost;
} Arc;

typedef VEC(Arc) Calls;

/* A stable counting sort, by caller or by callee. */
static void calls_sort(Scope *scratch, const Arc *from, Arc *to, size_t count, size_t functions,
                       bool by_caller)
{
    uint32_t *starts = NEW(scratch, uint32_t, functions + 1);
    for (size_t i = 0; i < count; i++)
        starts[(by_caller ? from[i].caller : from[i].callee) + 1]++;
    for (size_t i = 0; i < functions; i++)
        starts[i + 1] += starts[i];
    for (size_t i = 0; i < count; i++)
        to[starts[by_caller ? from[i].caller : from[i].callee]++] = from[i];
}

static size_t calls_merge(Arc *calls, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Arc *last = kept ? &calls[kept - 1] : NULL;
        if (last && last->caller == calls[i].caller && last->callee == calls[i].callee) {
            last->slot = calls[i].slot < last->slot ? calls[i].slot : last->slot;
            last->count += calls[i].count;
            last->cost = count_add_capped(last->cost, calls[i].cost);
        } else {
            calls[kept++] = calls[i];
        }
    }
    return kept;
}

static void edges_attach(Scope *scope, Build *build, const Arc *calls, size_t count, bool to_caller)
{
    Edge *edges = NEW(scope, Edge, count);
    for (size_t i = 0; i < count; i++) {
        Function *owner = &build->functions.items[to_caller ? calls[i].caller : calls[i].callee];
        Edges *list = to_caller ? &owner->callees : &owner->callers;
        edges[i] = (Edge){to_caller ? calls[i].callee : calls[i].caller, calls[i].slot,
                          calls[i].count, calls[i].cost};
        if (!list->count++)
            list->items = &edges[i];
    }
}

static Calls calls_gather(Scope *scratch, Build *build, const Profiles *profiles, const Item *items)
{
    Calls calls = {0};
    for (size_t p = 0; p < profiles->count; p++)
        calls.capacity += profiles->items[p]->calls.count;
    calls.items = NEW(scratch, Arc, calls.capacity);
    for (size_t p = 0; p < profiles->count; items += profiles->items[p++]->symbols.count) {
        const Profile *profile = profiles->items[p];
        uint32_t *records = NEW(scratch, uint32_t, profile->symbols.count);
        for (size_t i = 0; i < profile->calls.count; i++) {
            const Call *call = &profile->calls.items[i];
            const Item *caller = &items[call->caller];
            const Item *callee = &items[call->callee];
            if (caller->function != callee->function)
                VEC_PUSH(scratch, calls,
                         (Arc){caller->function, callee->function, records[call->caller]++,
                               call->count, call->cost});
            /* A jump into one of its own clones is no call of the function. */
            if (caller->function != callee->function ||
                caller->spelling->plain == callee->spelling->plain)
                build->functions.items[callee->function].calls += call->count;
        }
    }
    return calls;
}

static int key_order(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

static void slots_rank(Scope *scratch, Arc *calls, size_t count, size_t functions)
{
    uint64_t *keys = NEW(scratch, uint64_t, functions);
    for (size_t start = 0, n; start < count; start += n) {
        for (n = 0; start + n < count && calls[start + n].caller == calls[start].caller; n++)
            keys[n] = (uint64_t)calls[start + n].slot << 32 | n;
        qsort(keys, n, sizeof *keys, key_order);
        for (size_t i = 0; i < n; i++)
            calls[start + (uint32_t)keys[i]].slot = (uint32_t)i;
    }
}

typedef struct {
    uint32_t caller;
    CallSite site;
} OwnedSite;

static int site_order(const void *left, const void *right)
{
    const OwnedSite *a = left;
    const OwnedSite *b = right;
    return a->caller != b->caller             ? ORDER(a->caller, b->caller)
           : a->site.callee != b->site.callee ? ORDER(a->site.callee, b->site.callee)
           : a->site.file != b->site.file     ? strcmp(a->site.file, b->site.file)
                                              : ORDER(a->site.line, b->site.line);
}

static void sites_build(Scope *scope, Scope *scratch, Build *build, const Profiles *profiles,
                        const Item *items, Rewriter *rewriter)
{
    VEC(OwnedSite) all = {0};
    for (size_t p = 0; p < profiles->count; items += profiles->items[p++]->symbols.count) {
        const Profile *profile = profiles->items[p];
        for (size_t i = 0; i < profile->call_lines.count; i++) {
            const CallLine *line = &profile->call_lines.items[i];
            uint32_t caller = items[profile->calls.items[line->call].caller].function;
            uint32_t callee = items[profile->calls.items[line->call].callee].function;
            if (caller != callee)
                VEC_PUSH(scratch, all,
                         (OwnedSite){caller,
                                     {rewriter_file(rewriter, line->file), line->line, callee,
                                      line->count, line->cost}});
        }
    }
    VEC_SORT(all, site_order);
    CallSite *next = NEW(scope, CallSite, all.count);
    for (size_t i = 0; i < all.count; i++) {
        CallSites *sites = &build->functions.items[all.items[i].caller].sites;
        if (i && !site_order(&all.items[i - 1], &all.items[i])) {
            next[-1].count += all.items[i].site.count;
            next[-1].cost = count_add_capped(next[-1].cost, all.items[i].site.cost);
            continue;
        }
        if (!sites->count++)
            sites->items = next;
        *next++ = all.items[i].site;
    }
}

void edges_build(Scope *scope, Build *build, const Profiles *profiles, const Item *items,
                 Rewriter *rewriter)
{
    Scope *scratch = scope_child(scope);
    size_t functions = build->functions.count;
    Calls calls = calls_gather(scratch, build, profiles, items);
    Arc *other = NEW(scratch, Arc, calls.count);
    calls_sort(scratch, calls.items, other, calls.count, functions, false);
    calls_sort(scratch, other, calls.items, calls.count, functions, true);
    size_t count = calls_merge(calls.items, calls.count);
    slots_rank(scratch, calls.items, count, functions);
    edges_attach(scope, build, calls.items, count, true);
    calls_sort(scratch, calls.items, other, count, functions, false);
    edges_attach(scope, build, other, count, false);
    sites_build(scope, scratch, build, profiles, items, rewriter);
    scope_free(scratch);
}
