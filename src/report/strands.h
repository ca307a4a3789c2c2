/* Every function's cost as three strands, each carried up to the roots of the call graph. They go
 * up apart, so that a rise is drawn under the callers that rose, and not under the dearest ones. */
#ifndef SYMSIFT_REPORT_STRANDS_H
#define SYMSIFT_REPORT_STRANDS_H

#include "report/carry.h"

/* The base's cost is the steady strand and the fall; the candidate's, the steady and the rise. */
typedef enum { STRAND_STEADY, STRAND_RISE, STRAND_FALL, STRANDS } StrandKind;

/* No amount is negative, and none goes along an arc that closes a cycle. */
typedef struct {
    int64_t *own;       /* By group. */
    int64_t *inclusive; /* By group: its own amount, and what came up from its callees. */
    int64_t *at_root;   /* By group: the part of that which went to no caller. */
    int64_t *by_arc;
    int64_t total;
} Strand;

void strands_make(Scope *scope, const Carry *carry, Strand strands[STRANDS]);

#endif
