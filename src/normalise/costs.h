/* Gives each function its self cost, rows and lines, for one event. */
#ifndef SYMSIFT_NORMALISE_COSTS_H
#define SYMSIFT_NORMALISE_COSTS_H

#include "normalise/symbols.h"

void costs_fill(Scope *scope, Builds *builds, const NamedSymbols *symbols);

#endif
