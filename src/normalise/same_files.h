/* Finds a source file again when the two sides were built in different folders. */
#ifndef SYMSIFT_NORMALISE_SAME_FILES_H
#define SYMSIFT_NORMALISE_SAME_FILES_H

#include "normalise/symbols.h"

/* Among namesakes, gives one telling file to a file of the base and one of the candidate whose
 * paths end alike for longer than either does with any other. Ties stay apart. */
void same_files_unite(Scope *scope, SymbolSpan namesakes);

#endif
