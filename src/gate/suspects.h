/* Signs that a run did not do its work, which must never pass a gate as a win. */
#ifndef SYMSIFT_GATE_SUSPECTS_H
#define SYMSIFT_GATE_SUSPECTS_H

#include "noise/ledger.h"

/* Warns of something after which a pass has not been shown, so that a gate is at best undecided.
 * These two copy the message. */
void suspects_doubt(Scope *keep, Result *result, const char *message);
/* Adds a pass's warnings, of which `doubts` are such. */
void suspects_warn(Scope *keep, Result *result, const Strings *warnings, const Strings *doubts);

/* Adds each sign to the result's suspicions and to its warnings. */
void suspects_find(Ledger *ledger, Scope *keep, Result *result);
/* Doubts a pass that rests on what the inputs do not show. The result must have its totals. */
void suspects_doubt_pass(Ledger *ledger, Scope *keep, Result *result);

#endif
