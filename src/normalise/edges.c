#include "normalise/edges.h"

typedef VEC(Call) Calls;

/* A stable counting sort, by caller or by callee. */
static void calls_sort(Scope *scratch, const Call *from, Call *to, size_t count, size_t functions,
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

static size_t calls_merge(Call *calls, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Call *last = kept ? &calls[kept - 1] : NULL;
        if (last && last->caller == calls[i].caller && last->callee == calls[i].callee) {
            last->count += calls[i].count;
            last->cost = count_add_capped(last->cost, calls[i].cost);
        } else {
            calls[kept++] = calls[i];
        }
    }
    return kept;
}

static void edges_attach(Scope *scope, Build *build, const Call *calls, size_t count,
                         bool to_caller)
{
    Edge *edges = NEW(scope, Edge, count);
    for (size_t i = 0; i < count; i++) {
        Function *owner = &build->functions.items[to_caller ? calls[i].caller : calls[i].callee];
        Edges *list = to_caller ? &owner->callees : &owner->callers;
        edges[i] =
            (Edge){to_caller ? calls[i].callee : calls[i].caller, calls[i].count, calls[i].cost};
        if (!list->count++)
            list->items = &edges[i];
    }
}

static Calls calls_gather(Scope *scratch, Build *build, const Profiles *profiles, const Item *items)
{
    Calls calls = {0};
    for (size_t p = 0; p < profiles->count; p++)
        calls.capacity += profiles->items[p]->calls.count;
    calls.items = NEW(scratch, Call, calls.capacity);
    for (size_t p = 0; p < profiles->count; items += profiles->items[p++]->symbols.count) {
        const Profile *profile = profiles->items[p];
        for (size_t i = 0; i < profile->calls.count; i++) {
            const Call *call = &profile->calls.items[i];
            const Item *caller = &items[call->caller];
            const Item *callee = &items[call->callee];
            if (caller->function != callee->function)
                VEC_PUSH(scratch, calls,
                         (Call){caller->function, callee->function, call->count, call->cost});
            /* A jump into one of its own clones is no call of the function. */
            if (caller->function != callee->function ||
                caller->spelling->plain == callee->spelling->plain)
                build->functions.items[callee->function].calls += call->count;
        }
    }
    return calls;
}

void edges_build(Scope *scope, Build *build, const Profiles *profiles, const Item *items)
{
    Scope *scratch = scope_child(scope);
    size_t functions = build->functions.count;
    Calls calls = calls_gather(scratch, build, profiles, items);
    Call *other = NEW(scratch, Call, calls.count);
    calls_sort(scratch, calls.items, other, calls.count, functions, false);
    calls_sort(scratch, other, calls.items, calls.count, functions, true);
    size_t count = calls_merge(calls.items, calls.count);
    edges_attach(scope, build, calls.items, count, true);
    calls_sort(scratch, calls.items, other, count, functions, false);
    edges_attach(scope, build, other, count, false);
    scope_free(scratch);
}
