/* Turns a side's call records into each function's callers and callees. */
#ifndef SYMSIFT_NORMALISE_EDGES_H
#define SYMSIFT_NORMALISE_EDGES_H

#include "model/function.h"
#include "normalise/namesakes.h"

/* `items` are the symbols of the profiles, one profile after another, with their functions set.
 * Edges come out in the order of the functions at their other end. */
void edges_build(Scope *scope, Build *build, const Profiles *profiles, const Item *items,
                 Rewriter *rewriter);

#endif
