/* Says why functions were linked, or nearly so. */
#ifndef SYMSIFT_FINDINGS_LINK_WORDS_H
#define SYMSIFT_FINDINGS_LINK_WORDS_H

#include "model/explanation.h"
#include "model/link.h"

/* What speaks for the group's link. */
const char *link_reason(Scope *scope, const Group *group);
/* The function that a group's hint names. */
const Function *hint_partner(const Group *group);
/* What speaks for a hint. */
const char *hint_evidence(Scope *scope, const Link *hint);
/* The clause for the reason of a group that has a hint, or NULL. It is worded as a guess. */
const char *hint_reason(Scope *scope, const Group *group);
/* The same in a few words. */
const char *hint_note(Scope *scope, const Group *group);

/* Tells an explanation what became of each candidate of the functions that it follows. */
void links_explain(const Pairing *pairing, Explanation *explanation);

#endif
