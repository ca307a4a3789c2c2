/* What is particular to the runs that --heap makes under DHAT. */
#ifndef SYMSIFT_RECORD_HEAP_H
#define SYMSIFT_RECORD_HEAP_H

#include "base/text.h"

#define HEAP_ADVICE "record without --heap, and compare with --event Allocations"

/* Adds DHAT's options, and those of the user's that suit it. It would refuse Callgrind's. */
void heap_add_options(Scope *scope, const Strings *options, Strings *words);

/* Given the names of a recording's profiles in the folder: why DHAT's cannot be trusted, or NULL.
 */
const char *heap_fault(Scope *scope, const char *folder, const Strings *names);

#endif
