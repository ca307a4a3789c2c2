/* Carries the real change of library functions up the call graph, to the program's functions.
 *
 * Callees come first. Each splits its own real change, and what its callees gave it, among the arcs
 * that enter it. Where nothing but library code ran under an arc, the arc's change is exactly its
 * part. Where noise or a callback is mixed in, the parts are estimated from the arcs' changes. */
#ifndef SYMSIFT_FINDINGS_CARRY_H
#define SYMSIFT_FINDINGS_CARRY_H

#include "findings/roles.h"
#include "graph/cycles.h"

typedef struct {
    const Ledger *ledger;
    const Graph *graph;
    const Role *roles;
    CallOrder order; /* Of the program's functions, and the libraries that their changes lead to. */
    bool *passes;    /* By group: its real change went to its callers. */
    int64_t *real;   /* By arc: the real change that went up it... */
    int64_t *calls;  /* ...and the change in its calls, less those that only moved. */
} Carry;

const Carry *carry_up(Ledger *ledger);

#endif
