#include "findings/blame.h"

#include "findings/entries.h"
#include "findings/titles.h"

/* The callers followed in search of an origin. Past this, none is named. */
enum { LIMIT_ORIGIN_STEPS = 32 };

/* Each pair is by direction: for a fall, then for a rise. */
typedef struct {
    const Arc *inlet[2];   /* For a library's function. */
    const Arc *busiest[2]; /* The arc whose calls changed most... */
    int64_t calls[2];      /* ...and by how many, less those that only moved. */
    bool has_busiest;
    const char *title;
} Lead;

struct Blame {
    const Carry *carry;
    Lead *leads;   /* By group. */
    int64_t *sums; /* By group; all zero between uses. */
};

/* Callers come first, so a library function takes over the inlet of the caller that got most. */
static void find_inlets(const Blame *blame, int direction)
{
    const Carry *carry = blame->carry;
    const CallOrder *order = &carry->order;
    for (size_t first = 0, end = 0; first < order->count; first = end) {
        const Arc *best = NULL;
        int64_t most = 0;
        for (; end < order->count && order->cycle[order->groups[end]] == first; end++) {
            Arcs callers = graph_callers(carry->graph, order->groups[end]);
            for (size_t i = 0; carry->passes[order->groups[end]] && i < callers.count; i++) {
                int64_t real = direction * carry->real[arc_index(carry->graph, callers.items[i])];
                best = real > most ? callers.items[i] : best;
                most = count_max(real, most);
            }
        }
        if (best && carry->passes[best->caller])
            best = blame->leads[best->caller].inlet[direction > 0];
        for (size_t i = first; i < end; i++)
            blame->leads[order->groups[i]].inlet[direction > 0] = best;
    }
}

Blame *blame_new(Scope *scope, const Carry *carry)
{
    size_t count = carry->graph->arc_count ? carry->graph->group_count : 0;
    Blame *blame = NEW(scope, Blame, 1);
    *blame = (Blame){carry, NEW(scope, Lead, count), NEW(scope, int64_t, count)};
    find_inlets(blame, -1);
    find_inlets(blame, 1);
    return blame;
}

static int64_t calls_of(const Carry *carry, const Arc *arc)
{
    return carry->calls[arc_index(carry->graph, arc)];
}

/* Calls that only moved by inlining cancel once each caller counts toward its home. */
static const Lead *find_busiest(const Blame *blame, uint32_t group)
{
    const Carry *carry = blame->carry;
    Lead *lead = &blame->leads[group];
    if (lead->has_busiest)
        return lead;
    Arcs callers = graph_callers(carry->graph, group);
    lead->has_busiest = true;
    for (size_t i = 0; i < callers.count; i++) {
        int64_t *sum = &blame->sums[carry->roles[callers.items[i]->caller].home];
        *sum = count_add_capped(*sum, calls_of(carry, callers.items[i]));
    }
    for (size_t i = 0; i < callers.count; i++) {
        const Arc *arc = callers.items[i];
        int direction = count_sign(calls_of(carry, arc));
        int64_t net = count_min(count_abs(calls_of(carry, arc)),
                                direction * blame->sums[carry->roles[arc->caller].home]);
        if (net > lead->calls[direction > 0]) {
            lead->calls[direction > 0] = net;
            lead->busiest[direction > 0] = arc;
        }
    }
    for (size_t i = 0; i < callers.count; i++)
        blame->sums[carry->roles[callers.items[i]->caller].home] = 0;
    return lead;
}

static int direction_of(const Blame *blame, uint32_t group)
{
    return count_sign(account_open(&blame->carry->ledger->accounts[group]));
}

const Arc *blame_call(Blame *blame, uint32_t group)
{
    const Account *account = &blame->carry->ledger->accounts[group];
    int direction = direction_of(blame, group);
    if (!direction || !blame->carry->graph->arc_count)
        return NULL;
    if (blame->carry->passes[group])
        return blame->leads[group].inlet[direction > 0];
    if (ORDER(account->calls[CANDIDATE], account->calls[BASE]) != direction)
        return NULL;
    return find_busiest(blame, group)->busiest[direction > 0];
}

/* Whether the caller's own calls changed enough to account for most of the arc's change. */
static bool only_follows(const Carry *carry, const Arc *arc, int direction)
{
    const Account *caller = &carry->ledger->accounts[arc->caller];
    Side more = direction > 0 ? CANDIDATE : BASE;
    Side fewer = side_other(more);
    if (carry->roles[arc->caller].kind != ROLE_OWN || !caller->ran[fewer])
        return true;
    int64_t expected = count_scale(arc->count[fewer], caller->calls[more] - caller->calls[fewer],
                                   caller->calls[fewer]);
    return expected > (arc->count[more] - arc->count[fewer]) / 2;
}

const Arc *blame_origin(Blame *blame, uint32_t group)
{
    int direction = direction_of(blame, group);
    const Arc *arc = blame_call(blame, group);
    for (size_t step = 0; arc && step < LIMIT_ORIGIN_STEPS; step++) {
        if (!only_follows(blame->carry, arc, direction))
            return arc;
        arc = find_busiest(blame, arc->caller)->busiest[direction > 0];
    }
    return NULL;
}

Culprit blame_culprit(Blame *blame, uint32_t group)
{
    const Carry *carry = blame->carry;
    const Arc *arc = blame_call(blame, group);
    if (!arc)
        return (Culprit){0};
    int direction = direction_of(blame, group);
    const char *caller = account_name(&carry->ledger->accounts[arc->caller]);
    if (!carry->passes[group])
        return (Culprit){caller, NULL, direction * blame->leads[group].calls[direction > 0]};
    const Rule *library = carry->roles[group].library;
    library = library ? library : carry->roles[carry->roles[arc->callee].target].library;
    return (Culprit){caller, library ? library->citation.summary : "a library",
                     direction * count_max(0, direction * calls_of(carry, arc))};
}

const char *blame_title(Blame *blame, uint32_t group)
{
    const Ledger *ledger = blame->carry->ledger;
    Lead *lead = &blame->leads[group];
    if (!lead->title) {
        Scope *scratch = scope_child(ledger->scope);
        Entry names = {0};
        entry_name(&ledger->accounts[group], &names);
        lead->title = string_copy(ledger->scope, title_of(scratch, names.key));
        scope_free(scratch);
    }
    return lead->title;
}
