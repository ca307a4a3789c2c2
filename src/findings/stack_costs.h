/* For the flame graph: splits each function's cost into three "strands" (what both sides have, a
 * rise and a fall), and carries each up to the roots of the call graph by itself. A rise is thus
 * drawn under the callers that rose, and not under those that cost most. */
#ifndef SYMSIFT_FINDINGS_STACK_COSTS_H
#define SYMSIFT_FINDINGS_STACK_COSTS_H

#include "findings/carry.h"

/* The base's cost is steady + fall, and the candidate's is steady + rise. */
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
