/* The frames of a differential flame graph, with renames joined and noise taken out.
 *
 * A profile has a cost for each arc and none for a path. So each function's cost is first carried
 * up to the roots, and then dealt out again from the top, down every path that is wide enough to
 * see. A caller's narrower paths make one frame together, so nothing is lost. */
#ifndef SYMSIFT_FINDINGS_FRAMES_H
#define SYMSIFT_FINDINGS_FRAMES_H

#include "findings/carry.h"

/* Parents come before their children, and siblings in no set order. `keep` owns the result. */
Frames frames_make(Scope *keep, const Carry *carry);

#endif
