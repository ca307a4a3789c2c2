/* Folded stacks with two counts, which flamegraph.pl and inferno draw as a differential graph. */
#ifndef SYMSIFT_RENDER_FOLDED_H
#define SYMSIFT_RENDER_FOLDED_H

#include "model/result.h"

/* A scenario's id is the first frame of its stacks. A graph has one unit, so only the first event
 * is written. */
void render_folded(Text *out, const Result *result);

#endif
