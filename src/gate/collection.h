/* Finds work that ran while callgrind's collection was off, which would else read as a gain. */
#ifndef SYMSIFT_GATE_COLLECTION_H
#define SYMSIFT_GATE_COLLECTION_H

#include "model/function.h"

/* A warning if one side seems to have run work that only the other counted; else NULL. The builds
 * must hold their first event. */
const char *collection_doubt(Scope *scope, const Builds *builds);

#endif
