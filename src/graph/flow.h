/* Attributes a function's cost to its callers.
 *
 * A profile has a cost for each arc, and none for a path. So an amount that arose in a function is
 * split among the arcs that enter it, in proportion to their weights. The user of a flow says which
 * groups "pass" their amounts on to their callers. An amount goes up through those, and stops at an
 * "inlet": an arc whose caller does not pass. A cycle of passing groups counts as one function.
 * What reaches no inlet stays where it arose.
 *
 *     used for   groups that pass          weight
 *     moves      what ran on one side      the cost on that side
 *     findings   libraries                 the change
 *     `under`    all but the rule's roots  the change
 */
#ifndef SYMSIFT_GRAPH_FLOW_H
#define SYMSIFT_GRAPH_FLOW_H

#include "graph/graph.h"

/* Fractions are integers, and this stands for 1. */
#define FLOW_WHOLE ((int64_t)1 << 60)

typedef struct Flow Flow;

/* An arc's weight. Nothing flows along one of 0 or less. */
typedef int64_t ArcWeight(const void *context, const Arc *arc);

/* `passes` is by group, and must outlive the flow. Takes linear time. */
Flow *flow_new(Scope *scope, const Graph *graph, const bool *passes, ArcWeight *weight,
               const void *context);

/* The part of a group's cost that reaches any inlet: FLOW_WHOLE for one that does not pass. */
int64_t flow_reach(const Flow *flow, uint32_t group);

/* Carries all the amounts up at once, in linear time. Each passing group's amount in `by_group`
 * loses what reaches an inlet, and each arc's in `by_arc` gains what went along it; so the inlets
 * gain exactly what the groups lose. The sizes of the amounts must add up within 64 bits. */
void flow_carry(const Flow *flow, int64_t *by_group, int64_t *by_arc);

typedef struct {
    const Arc *arc;
    int64_t part;
} Inlet;

typedef VEC(Inlet) Inlets;

/* The inlets that one passing group's cost reaches, in the order of the arcs. Use this where it
 * matters which group an amount came from, which flow_carry() forgets. Only the largest
 * LIMIT_SHARES are followed, which keeps the time for all groups linear. */
const Inlets *flow_inlets(Flow *flow, uint32_t group);

/* value * numerator / denominator, to the nearest, for 0 <= numerator <= denominator. */
int64_t scale_to_nearest(int64_t value, int64_t numerator, int64_t denominator);
/* amount * part / FLOW_WHOLE, to the nearest. */
int64_t part_of(int64_t amount, int64_t part);

/* Deals out an amount by weights that add up to `total`, with nothing lost to rounding. */
typedef struct {
    int64_t amount;
    int64_t total;
    int64_t weighed, dealt; /* So far. */
} Dealer;

int64_t dealer_next(Dealer *dealer, int64_t weight);

#endif
