/* Gathers the real changes under the program's own functions. */
#ifndef SYMSIFT_REPORT_FINDINGS_H
#define SYMSIFT_REPORT_FINDINGS_H

#include "report/blame.h"
#include "report/report.h"

/* `entries` are by group, and `keep` owns them. */
Findings findings_make(Scope *keep, const Carry *carry, Blame *blame, const Entry **entries,
                       const Details *details);

#endif
