/* A function's slot in its caller's code is given by the calls around it that both builds make. */
#include <stdlib.h>

#include "pair/score/signature.h"

typedef struct {
    uint32_t before, after, crowd;
} CallSlot;

typedef struct {
    Scope *scope;
    const Pool *pool;
    const CallSlot **slots[SIDES]; /* By the caller's index and then by Edge.slot, once needed. */
    const Function **marks; /* By rank: the caller whose counterpart last called the group. */
} CallSurvey;

static const Node *node_across(const Pool *pool, const Function *function, const Edge *edge)
{
    return pool->node_of[function->side][edge->other];
}

static void mark_counterparts_callees(CallSurvey *survey, const Function *caller)
{
    const Node *leader = pool_node_of(survey->pool, caller)->leader;
    for (const Node *member = leader; member; member = member->next) {
        const Function *other = member->of[side_other(caller->side)];
        for (size_t i = 0; other && i < other->callees.count; i++)
            survey
                ->marks[node_across(survey->pool, other, &other->callees.items[i])->leader->rank] =
                caller;
    }
}

static const CallSlot *slots_of(CallSurvey *survey, const Function *caller)
{
    const CallSlot **known =
        &survey->slots[caller->side][function_index(survey->pool->builds, caller)];
    if (*known != NULL)
        return *known;
    mark_counterparts_callees(survey, caller);
    size_t count = caller->callees.count;
    const Node **in_order = NEW(survey->scope, const Node *, count);
    for (size_t i = 0; i < count; i++)
        in_order[caller->callees.items[i].slot] =
            node_across(survey->pool, caller, &caller->callees.items[i]);
    CallSlot *slots = NEW(survey->scope, CallSlot, count);
    CallSlot slot = {0};
    for (size_t i = 0, first = 0; i <= count; i++) {
        if (i < count && survey->marks[in_order[i]->leader->rank] != caller) {
            slot.crowd += !node_survives(in_order[i]);
            continue;
        }
        slot.after = i < count ? 1 + in_order[i]->leader->rank : 0;
        while (first < i)
            slots[first++] = slot;
        first++;
        slot = (CallSlot){.before = slot.after};
    }
    return *known = slots;
}

static Neighbour neighbour_new(CallSurvey *survey, const Function *function, const Edge *edge,
                               bool is_caller)
{
    const Node *node = node_across(survey->pool, function, edge);
    const Function *other = node->of[function->side];
    Neighbour neighbour = {node->leader->rank, .calls = edge->count};
    if (is_caller) {
        const CallSlot *slot = &slots_of(survey, other)[edge->slot];
        neighbour.before = slot->before;
        neighbour.after = slot->after;
        neighbour.crowd = slot->crowd;
    }
    return neighbour;
}

static int neighbour_order(const void *left, const void *right)
{
    const Neighbour *a = left;
    const Neighbour *b = right;
    if (a->group != b->group)
        return ORDER(a->group, b->group);
    return a->before != b->before ? ORDER(a->before, b->before) : ORDER(a->after, b->after);
}

static Neighbours neighbours_of(CallSurvey *survey, const Function *function, bool are_callers)
{
    const Edges *edges = are_callers ? &function->callers : &function->callees;
    Neighbour *items = NEW(survey->scope, Neighbour, edges->count);
    size_t count = 0;
    for (size_t i = 0; i < edges->count; i++)
        if (node_survives(node_across(survey->pool, function, &edges->items[i])))
            items[count++] = neighbour_new(survey, function, &edges->items[i], are_callers);
    if (count > 1)
        qsort(items, count, sizeof *items, neighbour_order);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && items[kept - 1].group == items[i].group)
            items[kept - 1].calls = count_add_capped(items[kept - 1].calls, items[i].calls);
        else
            items[kept++] = items[i];
    }
    return (Neighbours){items, kept};
}

void signatures_find_neighbours(Scope *scope, const Pool *pool, const Signatures *signatures)
{
    CallSurvey survey = {scope, pool, .marks = NEW(scope, const Function *, pool->node_count)};
    for (Side side = BASE; side < SIDES; side++)
        survey.slots[side] =
            NEW(scope, const CallSlot *, pool->builds->sides[side].functions.count);
    for (size_t i = 0; i < signatures->count; i++) {
        Signature *signature = signatures->items[i];
        if (!node_is_single(signature->node))
            continue;
        signature->callers = neighbours_of(&survey, signature->node->function, true);
        signature->callees = neighbours_of(&survey, signature->node->function, false);
    }
}
