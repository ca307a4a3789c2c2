#include "classify/calls.h"

#include <stdlib.h>

static int tie_order(const void *left, const void *right)
{
    return ORDER((uintptr_t)((const Tie *)left)->other, (uintptr_t)((const Tie *)right)->other);
}

void ties_merge(Ties *ties)
{
    VEC_SORT(*ties, tie_order);
    size_t kept = 0;
    for (size_t i = 0; i < ties->count; i++) {
        Tie *last = kept && ties->items[kept - 1].other == ties->items[i].other
                        ? &ties->items[kept - 1]
                        : NULL;
        for (Side side = BASE; last && side < SIDES; side++) {
            last->count[side] = count_add_capped(last->count[side], ties->items[i].count[side]);
            last->cost[side] = count_add_capped(last->cost[side], ties->items[i].cost[side]);
        }
        if (!last)
            ties->items[kept++] = ties->items[i];
    }
    ties->count = kept;
}

Ties calls_of(Scope *scope, const Ledger *ledger, const Account *account, bool callers)
{
    Ties ties = {0};
    for (size_t i = 0; i < account->group->member_count; i++) {
        const Function *member = account->group->members[i];
        const Edges *edges = callers ? &member->callers : &member->callees;
        for (size_t j = 0; j < edges->count; j++) {
            Tie tie = {.other = ledger_neighbour(ledger, member, &edges->items[j])};
            tie.count[member->side] = edges->items[j].count;
            tie.cost[member->side] = edges->items[j].cost;
            if (tie.other != account)
                VEC_PUSH(scope, ties, tie);
        }
    }
    ties_merge(&ties);
    return ties;
}
