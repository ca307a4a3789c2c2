/* Some libraries keep state that decides what a call costs. An allocator's slow path is paid by
 * whoever finds the heap in the wrong state, so a change anywhere shifts its cost between callers
 * that did not change. A `library` rule says which libraries those are. */
#include "findings/state.h"

enum {
    OWN_PART = 10,  /* A caller is unchanged if its own change is within this part of the call's. */
    SHIFT_PART = 4, /* A call that changed by more than this part may well ask for other work. */
};

static const char *state_of(const Attribution *attribution, uint32_t group)
{
    return attribution->roles[attribution->roles[group].target].state;
}

/* How much of the arc's change in a direction may only have come from other callers. */
static int64_t shifted_amount(const Attribution *attribution, const Arc *arc, int direction)
{
    int64_t amount = direction * attributed_real(attribution, arc);
    int64_t own = account_real(&attribution->ledger->accounts[arc->caller]);
    bool is_shifted =
        amount > 0 && arc->count[BASE] && !attribution_passes(attribution, arc->caller) &&
        arc->count[BASE] == arc->count[CANDIDATE] && count_abs(own) <= amount / OWN_PART &&
        amount <= count_max(arc->cost[BASE], arc->cost[CANDIDATE]) / SHIFT_PART;
    return is_shifted ? amount : 0;
}

static void net_callers(Attribution *attribution, Arcs arcs)
{
    int64_t rises = 0;
    int64_t falls = 0;
    for (size_t i = 0; i < arcs.count; i++) {
        rises = count_add_capped(rises, shifted_amount(attribution, arcs.items[i], 1));
        falls = count_add_capped(falls, shifted_amount(attribution, arcs.items[i], -1));
    }
    int64_t common = count_min(rises, falls);
    Apportioner from_rises = {common, .total = rises};
    Apportioner from_falls = {common, .total = falls};
    for (size_t i = 0; common && i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        int64_t change = apportion(&from_falls, shifted_amount(attribution, arc, -1)) -
                         apportion(&from_rises, shifted_amount(attribution, arc, 1));
        attribution->real[arc_index(attribution->graph, arc)] += change;
    }
}

void state_net_callers(Attribution *attribution)
{
    for (uint32_t group = 0; group < attribution->graph->group_count; group++)
        if (state_of(attribution, group))
            net_callers(attribution, graph_callers(attribution->graph, group));
}

const char *state_remark(const Attribution *attribution, uint32_t group, const Charge *charge)
{
    const Account *caller = &attribution->ledger->accounts[group];
    const int64_t *calls = caller->group->calls;
    bool is_unchanged = calls[BASE] && !charge->calls && calls[BASE] == calls[CANDIDATE] &&
                        group_survives(caller->group) &&
                        count_abs(account_real(caller)) <= count_abs(charge->real) / OWN_PART;
    return is_unchanged ? state_of(attribution, charge->entry_point) : NULL;
}
