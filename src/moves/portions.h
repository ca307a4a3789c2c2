/* Says what may have moved: for each surviving caller, the portions of other functions that ran
 * under it on one side only. */
#ifndef SYMSIFT_MOVES_PORTIONS_H
#define SYMSIFT_MOVES_PORTIONS_H

#include "moves/calls.h"

/* Deals out each function that ran on one side only to its nearest callers that ran on both.
 * Returns the portions by caller. */
Portions *portions_fold(const MoveBooks *books);

/* Adds the cost of calls that the home stopped or started making to a surviving function, and that
 * part of the function's own portions that was not netted in it. */
void portions_add_spare(const MoveBooks *books, uint32_t home, const SpareCalls *spare,
                        const Portions *left_over, Portions *portions);

/* Adds the change of each surviving callee that the home calls equally often on both sides, or that
 * was renamed and has no other caller. */
void portions_add_changes(const MoveBooks *books, uint32_t home, Portions *portions);

/* Adds the home's main caller, if that ran on one side only and the home's cost went the other way
 * by about as much: a wrapper was merged into it, or split off. */
void portions_add_caller(const MoveBooks *books, uint32_t home, Portions *portions);

/* Makes one portion of each group and side, of no more than it has left to give, largest first. */
void portions_merge(const MoveBooks *books, uint32_t home, Portions *portions);

#endif
