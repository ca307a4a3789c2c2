/* Finds the work that moved between functions. moves.c explains how. */
#ifndef SYMSIFT_MOVES_MOVES_H
#define SYMSIFT_MOVES_MOVES_H

#include "model/explanation.h"
#include "model/link.h"

/* Sets the `moves` and `given` of each group. Call it after pairing, so that a move never takes the
 * place of a rename. The scope is the pairing's, and the explanation may be NULL. */
void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, Explanation *explanation);

/* After pairing_measure() for another event: shares out the new costs as moves_find() decided, if
 * it ran. Cache misses, say, are too few to decide by. */
void moves_recount(Scope *scope, const Builds *builds, Pairing *pairing);

#endif
