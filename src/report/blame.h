/* Finds, from the call graph, whose calls lie behind a real change. */
#ifndef SYMSIFT_REPORT_BLAME_H
#define SYMSIFT_REPORT_BLAME_H

#include "classify/ledger.h"

typedef struct Blame Blame;

Blame *blame_new(Ledger *ledger);

/* The caller whose calls changed most in the direction of the account's real change. For a function
 * of a `library` rule, that is the first caller outside the library and its shims, and the culprit
 * has the library's name. */
Culprit blame_find(Blame *blame, Account *account);

#endif
