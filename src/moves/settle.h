/* Decides which of the portions under one caller moved. */
#ifndef SYMSIFT_MOVES_SETTLE_H
#define SYMSIFT_MOVES_SETTLE_H

#include "moves/calls.h"

/* Gives each portion its verdict. They come largest first, and have been offered to the balance of
 * calls. */
void moves_settle(Scope *scope, const MoveBooks *books, CallBalance *calls, uint32_t home,
                  Portions *portions);

#endif
