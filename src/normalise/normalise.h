/* Removes from names what a rebuild changes, and gathers the profiles' symbols into functions.
 * What it returns lives in `scope` and points into no profile. */
#ifndef SYMSIFT_NORMALISE_NORMALISE_H
#define SYMSIFT_NORMALISE_NORMALISE_H

#include "model/function.h"
#include "rules/ruleset.h"

/* The profiles have the same events. With no base, the candidate is a ready-made diff. */
Builds *normalise(Scope *scope, const Profile *base, const Profile *candidate,
                  const Rules *rewrites);

typedef struct {
    bool omits_sites; /* Only a report of lines needs them. */
    Scope *profiles;  /* To be freed as soon as the profiles have been used; may be NULL. */
} MemorySavings;

Builds *normalise_sparingly(Scope *scope, const Profile *base, const Profile *candidate,
                            const Rules *rewrites, MemorySavings savings);
/* One build by itself, for the first event that was asked for. */
const Build *normalise_run(Scope *scope, const Profile *profile, const Rules *rewrites);

/* Gives the builds the costs of their next event. The functions stay where they are, so a pairing
 * of them still holds. */
void builds_take_next_event(Builds *builds);

#endif
