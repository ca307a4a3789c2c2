/* Says what moved and how much. A profile cannot tell inlining from a merge, or outlining from a
 * split, so the words never name a cause. Each function returns NULL if it has nothing to say. */
#ifndef SYMSIFT_FINDINGS_MOVE_WORDS_H
#define SYMSIFT_FINDINGS_MOVE_WORDS_H

#include "model/explanation.h"
#include "model/link.h"

/* "2,700 moved into it, from push; 500 moved out of it, into skip and 2 more". After a real
 * change each starts with "net of", since the change is what is left. */
const char *move_note(Scope *scope, const Group *group, bool follows_change);
/* The same, with the evidence. */
const char *move_reason(Scope *scope, const Group *group);
/* For a group part of whose cost is netted in others: "besides 3,000 that moved into scan". */
const char *move_remainder(Scope *scope, const Pairing *pairing, const Group *group);

/* Adds each move that was tried to the explanation's candidates. The explanation may be NULL. */
void move_explain(Explanation *explanation);

#endif
