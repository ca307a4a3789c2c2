#include "pair/neighbours.h"

#include <stdlib.h>

/* A function with more neighbours than this is compared on none, so that a hub costs no time. */
enum { MOST_NEIGHBOURS = 256 };

typedef struct {
    const Node *group;
    int64_t calls;
} Neighbour;

static int neighbour_order(const void *left, const void *right)
{
    return ORDER((uintptr_t)((const Neighbour *)left)->group,
                 (uintptr_t)((const Neighbour *)right)->group);
}

static size_t gather(const Board *board, const Function *function, const Edges *edges,
                     Neighbour *out, Overlap *overlap)
{
    size_t count = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const Node *group = neighbour_of(board, function, &edges->items[i]);
        if (group_survives(group))
            out[count++] = (Neighbour){group, edges->items[i].count};
        else
            overlap->unknown++;
    }
    if (count > 1)
        qsort(out, count, sizeof *out, neighbour_order);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && out[kept - 1].group == out[i].group)
            out[kept - 1].calls += out[i].calls;
        else
            out[kept++] = out[i];
    }
    return kept;
}

Overlap neighbours_compare(const Board *board, const Node *base, const Node *candidate,
                           bool of_callers)
{
    const Edges *base_edges = of_callers ? &base->function->callers : &base->function->callees;
    const Edges *candidate_edges =
        of_callers ? &candidate->function->callers : &candidate->function->callees;
    Overlap overlap = {0};
    if (base_edges->count > MOST_NEIGHBOURS || candidate_edges->count > MOST_NEIGHBOURS)
        return (Overlap){.unknown = base_edges->count + candidate_edges->count};
    Neighbour a[MOST_NEIGHBOURS];
    Neighbour b[MOST_NEIGHBOURS];
    size_t a_count = gather(board, base->function, base_edges, a, &overlap);
    size_t b_count = gather(board, candidate->function, candidate_edges, b, &overlap);
    for (size_t i = 0, j = 0; i < a_count && j < b_count;) {
        int order = neighbour_order(&a[i], &b[j]);
        overlap.shared += order == 0;
        overlap.exact += order == 0 && a[i].calls == b[j].calls;
        i += order <= 0;
        j += order >= 0;
    }
    overlap.foreign = a_count + b_count - 2 * overlap.shared;
    return overlap;
}
