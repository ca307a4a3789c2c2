/* Puts an entry's evidence into words that a reviewer can check. */
#ifndef SYMSIFT_REPORT_REASON_H
#define SYMSIFT_REPORT_REASON_H

#include "classify/ledger.h"

/* Sets the reason and the note of an account's entry, whose other fields are complete. */
void reason_write(Scope *scope, const Builds *builds, const Account *account, Entry *entry);

#endif
