/* Costs and calls by source line. A profile without debug information has neither. */
#ifndef SYMSIFT_MODEL_LINES_H
#define SYMSIFT_MODEL_LINES_H

#include "model/function.h"

/* The row's lines in rising order, each once, and none with line 0 or no cost. What they leave of
 * the row's cost is on no known line. */
LineCosts lines_of(Scope *scope, const FunctionRow *row);

#endif
