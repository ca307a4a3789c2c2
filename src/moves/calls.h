/* The balance of calls for one home: whom it calls on each side, together with the portions netted
 * in it so far. A portion's calls are found if the balance is missing them on the portion's side.
 */
#ifndef SYMSIFT_MOVES_CALLS_H
#define SYMSIFT_MOVES_CALLS_H

#include "moves/books.h"

typedef struct CallBalance CallBalance;

CallBalance *call_balance_new(const MoveBooks *books);
/* Starts again, with the home's own calls. */
void call_balance_begin(CallBalance *balance, uint32_t home);
/* Notes a portion that may be netted; call_balance_add() then nets it. */
void call_balance_offer(CallBalance *balance, const Portion *portion);
void call_balance_add(CallBalance *balance, const Portion *portion);
TraceVerdict call_balance_judge(const CallBalance *balance, const Portion *portion);

/* Calls of a surviving function that the home, with all that is offered, makes on one side only. */
typedef struct {
    uint32_t callee;
    Side side;
    int64_t count;
    int64_t cost; /* Inclusive. */
} SpareCalls;

typedef VEC(SpareCalls) SpareCallList;

SpareCallList call_balance_spare(Scope *scope, const CallBalance *balance);

#endif
