/* Gathers the real changes under the program's own functions. */
#ifndef SYMSIFT_FINDINGS_FINDINGS_H
#define SYMSIFT_FINDINGS_FINDINGS_H

#include "findings/lines/lines.h"

/* `entries` are by group, and `keep` owns them. Without a locator, findings have no lines. */
Findings findings_make(Scope *keep, const Carry *carry, Blame *blame, const Entry **entries,
                       Locator *locator);

#endif
