/* Puts a finding's change on the source lines where it arose. */
#ifndef SYMSIFT_FINDINGS_LINES_LINES_H
#define SYMSIFT_FINDINGS_LINES_LINES_H

#include "findings/blame.h"

typedef struct Locator Locator;

/* `source` is the candidate's checkout, or NULL. `keep` owns all that is put into findings. */
Locator *locator_new(Scope *keep, Ledger *ledger, const Carry *carry, Blame *blame,
                     const char *source);

/* Sets the finding's lines and start. With a checkout, its file becomes a path in that. */
void locate_finding(Locator *locator, uint32_t group, Finding *finding);

/* The caller's line from which the calls along an arc changed most. */
ChangedLine locate_call(Locator *locator, const Arc *arc);

/* Why there can be no lines of the program's, or no text for any of them; else NULL. */
const char *locator_warning(const Locator *locator);

#endif
