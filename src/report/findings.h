/* Gathers the real changes under the program's own functions. */
#ifndef SYMSIFT_REPORT_FINDINGS_H
#define SYMSIFT_REPORT_FINDINGS_H

#include "classify/ledger.h"

void findings_publish(Scope *keep, const Ledger *ledger, Result *result);

#endif
