#include "findings/charges.h"

#include <stdlib.h>

#include "graph/flow.h"

/* The arcs looked at under one call to an inlined function. Past this it is the entry point. */
enum { LIMIT_LOOK_THROUGH = 256 };

/* What came up to a function from its callees, in one direction. */
static int64_t carried_under(const Carry *carry, Arcs callees, int direction)
{
    int64_t total = 0;
    for (size_t i = 0; i < callees.count; i++)
        total += count_max(0, direction * carry->real[arc_index(carry->graph, callees.items[i])]);
    return total;
}

/* Hands a charge for a function that was inlined to the functions that it called, since the other
 * side calls those directly. */
static void look_through(Scope *scope, const Carry *carry, size_t index, Charges *charges)
{
    Charge whole = charges->items[index];
    int direction = count_sign(whole.real);
    Arcs callees = graph_callees(carry->graph, whole.entry_point);
    int64_t total = carried_under(carry, callees, direction);
    Dealer dealer = {.amount = whole.real, .total = total};
    for (size_t i = 0; total && i < callees.count; i++) {
        size_t arc = arc_index(carry->graph, callees.items[i]);
        int64_t part = dealer_next(&dealer, count_max(0, direction * carry->real[arc]));
        int64_t calls = count_scale(carry->calls[arc], count_abs(whole.real), total);
        if (part)
            VEC_PUSH(scope, *charges, (Charge){callees.items[i]->callee, part, calls});
        charges->items[index].real -= part;
    }
}

static bool is_transparent(const Role *role)
{
    return role->library && role->library->is_transparent;
}

static void add_arc(Scope *scope, const Carry *carry, const Arc *arc, Charges *charges)
{
    size_t index = arc_index(carry->graph, arc);
    size_t next = charges->count;
    VEC_PUSH(scope, *charges, (Charge){arc->callee, carry->real[index], carry->calls[index]});
    for (size_t looked_at = 0; next < charges->count; next++) {
        uint32_t group = charges->items[next].entry_point;
        uint32_t target = carry->roles[group].target;
        charges->items[next].entry_point = target;
        if (carry->roles[group].kind != ROLE_MOVED && !is_transparent(&carry->roles[target]))
            continue;
        looked_at += graph_callees(carry->graph, target).count;
        if (looked_at <= LIMIT_LOOK_THROUGH)
            look_through(scope, carry, next, charges);
    }
}

static int charge_order(const void *left, const void *right)
{
    return ORDER(((const Charge *)left)->entry_point, ((const Charge *)right)->entry_point);
}

void charges_of(Scope *scope, const Carry *carry, uint32_t group, Charges *charges)
{
    charges->count = 0;
    Arcs callees = graph_callees(carry->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (carry->real[arc_index(carry->graph, callees.items[i])])
            add_arc(scope, carry, callees.items[i], charges);
    VEC_SORT(*charges, charge_order);
    size_t kept = 0;
    for (size_t i = 0; i < charges->count;) {
        Charge sum = {.entry_point = charges->items[i].entry_point};
        for (; i < charges->count && charges->items[i].entry_point == sum.entry_point; i++) {
            sum.real += charges->items[i].real;
            sum.calls = count_add_capped(sum.calls, charges->items[i].calls);
        }
        if (sum.real)
            charges->items[kept++] = sum;
    }
    charges->count = kept;
}
