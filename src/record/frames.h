/* Looks up, in a recording's binaries, which calls were inlined at the instructions that ran. */
#ifndef SYMSIFT_RECORD_FRAMES_H
#define SYMSIFT_RECORD_FRAMES_H

#include "read/frames.h"

/* `profiles` are paths. A binary without debug information is left out, and so is one that the
 * system installed. Built without libdw, it finds nothing. */
InlineFrames frames_find(Scope *scope, const Strings *profiles);

#endif
