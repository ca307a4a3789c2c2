#include "pair/ancestry.h"

#include <stdlib.h>

#include "base/limits.h"
#include "pair/neighbours.h"

typedef enum { UNSEEN, OPEN, DONE } Progress;

typedef struct {
    Node *node;
    size_t next_caller;
} Visit;

static int ancestor_order(const void *left, const void *right)
{
    return ORDER(((const Ancestor *)left)->survivor->rank,
                 ((const Ancestor *)right)->survivor->rank);
}

static void ancestors_merge(Ancestors *ancestors)
{
    VEC_SORT(*ancestors, ancestor_order);
    size_t kept = 0;
    for (size_t i = 0; i < ancestors->count; i++) {
        if (kept && ancestors->items[kept - 1].survivor == ancestors->items[i].survivor)
            ancestors->items[kept - 1].part += ancestors->items[i].part;
        else
            ancestors->items[kept++] = ancestors->items[i];
    }
    ancestors->count = kept <= LIMIT_SHARES ? kept : 0;
}

/* A call that closes a cycle adds nothing: its cost came in through another. */
static int64_t edge_weight(const Board *board, const Progress *progress, const Function *function,
                           const Edge *edge)
{
    const Node *caller = neighbour_of(board, function, edge);
    return group_survives(caller) || progress[board_number(board, caller)] == DONE
               ? count_max(edge->cost, 1)
               : 0;
}

static void settle(Scope *scope, const Board *board, Ancestors *all, const Progress *progress,
                   const Node *node)
{
    const Function *function = node->function;
    const Function *functions = board->builds->sides[function->side].functions.items;
    Ancestors *ancestors = &all[board_number(board, node)];
    int64_t total = 0;
    for (size_t i = 0; i < function->callers.count; i++)
        total = count_add_capped(
            total, edge_weight(board, progress, function, &function->callers.items[i]));
    for (size_t i = 0; i < function->callers.count; i++) {
        const Edge *edge = &function->callers.items[i];
        Node *caller = neighbour_of(board, function, edge);
        int64_t weight = edge_weight(board, progress, function, edge);
        if (!weight || functions[edge->other].object != function->object)
            continue;
        if (group_survives(caller))
            VEC_PUSH(scope, *ancestors,
                     (Ancestor){caller, count_scale(ANCESTRY_WHOLE, weight, total)});
        const Ancestors *above = &all[board_number(board, caller)];
        for (size_t j = 0; j < above->count; j++)
            VEC_PUSH(scope, *ancestors,
                     (Ancestor){above->items[j].survivor,
                                count_scale(above->items[j].part, weight, total)});
    }
    ancestors_merge(ancestors);
}

Ancestors *ancestry_trace(Scope *scope, const Board *board)
{
    Ancestors *all = NEW(scope, Ancestors, board->node_count);
    Progress *progress = NEW(scope, Progress, board->node_count);
    VEC(Visit) stack = {0};
    for (size_t i = 0; i < board->pool.count; i++) {
        Node *start = board->pool.items[i];
        if (group_survives(start) || progress[board_number(board, start)] != UNSEEN)
            continue;
        VEC_PUSH(scope, stack, (Visit){start, 0});
        while (stack.count) {
            Visit *frame = &stack.items[stack.count - 1];
            const Function *function = frame->node->function;
            progress[board_number(board, frame->node)] = OPEN;
            if (frame->next_caller == function->callers.count) {
                settle(scope, board, all, progress, frame->node);
                progress[board_number(board, frame->node)] = DONE;
                stack.count--;
                continue;
            }
            Node *caller =
                neighbour_of(board, function, &function->callers.items[frame->next_caller++]);
            if (!group_survives(caller) && progress[board_number(board, caller)] == UNSEEN)
                VEC_PUSH(scope, stack, (Visit){caller, 0});
        }
    }
    return all;
}
