/* The heap's events, which come from DHAT's profiles or from a call graph. */
#ifndef SYMSIFT_READ_HEAP_H
#define SYMSIFT_READ_HEAP_H

#include "read/builder.h"

#define ALLOCATIONS_EVENT "Allocations"
/* The constructor of the library that `record` preloads. It takes a block to move the heap, which
 * is no part of the program. */
#define PRELOAD_CONSTRUCTOR "symsift_start"

/* allocations.c. A reader that has calls gives Allocations a last column, in which every count is
 * 0. Once all calls are read, this fills it in. */
void allocations_count(Builder *builder, const RuleSet *rules);

#endif
