/* Removes from names what a rebuild changes, and gathers the profiles' symbols into functions. */
#ifndef SYMSIFT_NORMALISE_NORMALISE_H
#define SYMSIFT_NORMALISE_NORMALISE_H

#include "model/function.h"
#include "rules/ruleset.h"

/* The builds live in `scope` and point into no profile. */
Builds *normalise(Scope *scope, const Reading *reading, const Rules *rewrites);

#endif
