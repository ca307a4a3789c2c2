/* Puts an entry's evidence into words that a reviewer can check. */
#ifndef SYMSIFT_FINDINGS_REASON_H
#define SYMSIFT_FINDINGS_REASON_H

#include "noise/ledger.h"

/* Sets the reason and the note of an account's entry, whose other fields are complete. `culprit` is
 * the short name of the caller behind the change, or NULL. */
void reason_write(Scope *scope, const Ledger *ledger, const Account *account, const char *culprit,
                  Entry *entry);

/* Its own cost in the base. Work that moved counts where it is netted. */
int64_t cost_before(const Account *account);
/* Whether most of its real change comes of being called more, or less, than before. */
bool change_is_by_calls(const Account *account);
/* "500 more calls", "1 fewer call" */
const char *calls_change_text(Scope *scope, int64_t calls);

#endif
