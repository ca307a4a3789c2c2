/* Finds a source file again when the two sides were built in different folders. */
#ifndef SYMSIFT_NORMALISE_BUILD_FOLDERS_H
#define SYMSIFT_NORMALISE_BUILD_FOLDERS_H

#include "normalise/symbols.h"

/* Gives a file that only the base has the path of one that only the candidate has, if
 *  - the two paths end alike for longer than either does with any other such file, and
 *  - the folders in which they differ are known to be one tree: some function has the same name in
 *    a pair of files that differ in just those folders.
 * The symbols get the new paths, and so does whoever asks the rewriter afterwards. */
void build_folders_unite(Scope *scratch, const NamedSymbols *symbols);

#endif
