/* Finds the programs and libraries that a recording's runs executed. */
#ifndef SYMSIFT_RECORD_BINARIES_H
#define SYMSIFT_RECORD_BINARIES_H

#include "read/manifest.h"

/* The objects that these profiles name, but for our own, which lie beside them in the folder.
 * There are none if one of them cannot be read any more, or under Cachegrind, which names none. */
Binaries binaries_of(Scope *scope, const char *folder, const Strings *profiles);
/* Those of two sets of runs. There are none unless both are known. */
Binaries binaries_join(Scope *scope, const Binaries *first, const Binaries *second);

#endif
