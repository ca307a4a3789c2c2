/* Decides which symbols of one name are one function, and which are namesakes in other source
 * files or objects. */
#ifndef SYMSIFT_NORMALISE_NAMESAKES_H
#define SYMSIFT_NORMALISE_NAMESAKES_H

#include "normalise/symbols.h"

/* Sets each symbol's telling file and object, and sorts those of a name by these and then by side.
 */
void namesakes_tell_apart(Scope *scratch, const NamedSymbols *symbols);

#endif
