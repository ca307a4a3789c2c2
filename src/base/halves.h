/* Does the two halves of a job, on two threads where that is worth it. */
#ifndef SYMSIFT_BASE_HALVES_H
#define SYMSIFT_BASE_HALVES_H

#include "base/scope.h"

/* `half` is 0 or 1. What it allocates from `scope` lasts as long as the scope of halves_run(). */
typedef void HalfWork(Scope *scope, void *context, size_t half);

/* If both halves fail, the failure is the first half's, as it is on one thread. */
void halves_run(Scope *scope, bool in_parallel, HalfWork *work, void *context);

#endif
