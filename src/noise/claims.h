/* What a noise rule would excuse if its evidence held: only cost that arose in what it matches. */
#ifndef SYMSIFT_NOISE_CLAIMS_H
#define SYMSIFT_NOISE_CLAIMS_H

#include "noise/trial.h"

/* The changes not yet excused in the functions that the rule chooses, or else in its witnesses. */
Claims claims_by_name(Ledger *ledger, const Rule *rule);
/* Replaces the trial's claims with the changes that arose under the roots, which are the functions
 * that the rule's `under` lines name. A claim that arose elsewhere is noted as a near miss. */
void claims_by_caller(Trial *trial, const Accounts *roots);

#endif
