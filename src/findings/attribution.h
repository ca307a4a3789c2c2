/* Says which of the program's functions answers for each real change.
 *
 * The change of a library's function flows up the call graph (graph/flow.h), to the program's
 * functions. Where nothing but library code ran under an arc, the arc's change is exactly its part.
 * Where noise or a callback is mixed in, the parts are estimated from the arcs' changes. */
#ifndef SYMSIFT_FINDINGS_ATTRIBUTION_H
#define SYMSIFT_FINDINGS_ATTRIBUTION_H

#include "findings/roles.h"
#include "graph/flow.h"

typedef struct {
    const Ledger *ledger;
    const Graph *graph;
    const Role *roles; /* By group. */

    /* The rest is NULL without a call graph. Each pair is for a fall, and then for a rise. */
    const Flow *flow;
    int64_t *real;  /* By arc: the real change that went up it... */
    int64_t *calls; /* ...and the change in its calls, less those that only moved. */
    const Arc **main_entry_edges[2];
    struct CallChange *call_changes[2]; /* By group, and filled in when first asked for. */
    int64_t *calls_by_home;             /* By group; all zero between uses. */
} Attribution;

/* It lives in the ledger's scope. */
const Attribution *attribution_new(const Ledger *ledger, const Role *roles);

/* Whether the group's real change went to its callers. */
static inline bool attribution_passes(const Attribution *attribution, uint32_t group)
{
    return attribution->flow && flow_passes(attribution->flow, group);
}

static inline int64_t attributed_real(const Attribution *attribution, const Arc *arc)
{
    return attribution->real[arc_index(attribution->graph, arc)];
}

static inline int64_t attributed_calls(const Attribution *attribution, const Arc *arc)
{
    return attribution->calls[arc_index(attribution->graph, arc)];
}

/* The real change under one function that the program calls in a library. */
typedef struct {
    uint32_t entry_point; /* A group. */
    int64_t real;
    int64_t calls;
} Charge;

typedef VEC(Charge) Charges;

/* Sets the charges of a group that does not pass its change on: one for each entry point, in the
 * order of their groups. Stubs and inlined functions are looked through. */
void attribution_charges(Scope *scope, const Attribution *attribution, uint32_t group,
                         Charges *charges);

/* For a library's function, the call from the program that is charged most of its real change.
 * For any other whose calls changed as its cost did, the call that changed most. Else NULL. */
const Arc *attribution_main_call(const Attribution *attribution, uint32_t group);

/* That call, as an entry reports it. */
Culprit attribution_culprit(const Attribution *attribution, uint32_t group, const Arc *call);

/* The call at which a change in the calls of one of the program's functions began: its caller is
 * the program's too, and makes more (or fewer) calls without being called that much more itself.
 * NULL if there is none. Asking for every function takes linear time in all. */
const Arc *attribution_origin(const Attribution *attribution, uint32_t group);

#endif
