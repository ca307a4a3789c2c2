/* Finds the work that moved between functions. docs/moves.md has the method. */
#ifndef SYMSIFT_MOVES_MOVES_H
#define SYMSIFT_MOVES_MOVES_H

#include "model/explanation.h"
#include "model/link.h"
#include "pair/vetoes.h"

/* Sets the `shares` and `given` of the groups of a finished pairing, which has its graph. The
 * explanation may be NULL. */
void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, const Vetoes *vetoes,
                Explanation *explanation);

/* After the functions took the costs of another event: makes the graph again, and shares out the
 * new costs as moves_find() decided, if it ran. Cache misses, say, are too few to decide by. */
void moves_recount(Scope *scope, const Builds *builds, Pairing *pairing);

#endif
