/* Turns the sum of several runs into their mean, and keeps each run's costs as samples. */
#ifndef SYMSIFT_NORMALISE_MEANS_H
#define SYMSIFT_NORMALISE_MEANS_H

#include "normalise/symbols.h"

/* What is the same in every run is exact in the mean. What varied is within 1 of its mean, rounded
 * so that lines add up to their row, rows to their function, and functions to the total. */
void means_take(Scope *scope, Builds *builds, const NamedSymbols *symbols, Side side);

#endif
