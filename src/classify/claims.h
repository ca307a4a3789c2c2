/* What a noise rule would excuse if its evidence held: only cost that arose in what it matches. */
#ifndef SYMSIFT_CLASSIFY_CLAIMS_H
#define SYMSIFT_CLASSIFY_CLAIMS_H

#include "classify/trial.h"

/* The open changes of the functions that the rule chooses; or else those of its witnesses. */
Claims claims_by_name(Ledger *ledger, const Rule *rule);
/* Puts the changes that arose under the roots in place of the trial's claims by name. Those of the
 * latter that did not arise there are near misses. */
void claims_by_caller(Trial *trial, const Accounts *roots);

#endif
