/* Holds each of the program's functions, with the library calls that it is charged for, to the
 * limit on one entry. */
#ifndef SYMSIFT_GATE_ENTRIES_H
#define SYMSIFT_GATE_ENTRIES_H

#include "gate/allowance.h"

/* Adds the gate's reasons. The result must have its findings. */
void gate_judge_entries(Scope *scope, Allowance allowance, Result *result);

#endif
