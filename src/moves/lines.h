/* The balance of source lines for one home: what each line costs on each side, in it and in the
 * portions netted in it so far. With debug information, code keeps its lines wherever it is put. */
#ifndef SYMSIFT_MOVES_LINES_H
#define SYMSIFT_MOVES_LINES_H

#include "moves/books.h"

typedef struct LineBalance LineBalance;

/* The offered portions must outlive the balance; line_balance_add() nets one. */
LineBalance *line_balance_new(Scope *scope, const MoveBooks *books, uint32_t home,
                              const Portions *offered);
void line_balance_add(LineBalance *balance, const Portion *portion);
TraceVerdict line_balance_judge(LineBalance *balance, const Portion *portion);

#endif
