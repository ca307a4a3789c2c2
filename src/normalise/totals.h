/* What holds for a whole build, and the one check that makes all later sums safe. */
#ifndef SYMSIFT_NORMALISE_TOTALS_H
#define SYMSIFT_NORMALISE_TOTALS_H

#include "normalise/symbols.h"

/* Before any cost is added up: all but the functions and the delta. */
void totals_begin(Scope *scope, Builds *builds, const NamedSymbols *symbols);
/* After the means are taken. */
void totals_finish(Builds *builds);

/* Each word cut to its last path part, so that a command is the same from any folder. */
const char *command_without_folders(Scope *scope, const char *command);

#endif
