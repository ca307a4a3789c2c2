/* Makes an entry of each account that changed, and adds them up. */
#ifndef SYMSIFT_FINDINGS_ENTRIES_H
#define SYMSIFT_FINDINGS_ENTRIES_H

#include "findings/blame.h"

/* Returns each group's entry, or NULL where it has none. */
const Entry **entries_publish(Scope *keep, const Carry *carry, Blame *blame, Result *result);

/* Sets the names, keys and file that an account goes by. The strings are not copied. */
void entry_name(const Account *account, Entry *entry);

#endif
