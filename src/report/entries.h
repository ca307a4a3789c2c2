/* Makes an entry of each account that changed, and adds them up. */
#ifndef SYMSIFT_REPORT_ENTRIES_H
#define SYMSIFT_REPORT_ENTRIES_H

#include "classify/ledger.h"

void entries_publish(Scope *keep, Ledger *ledger, Result *result);

#endif
