/* Moves without a call graph. */
#ifndef SYMSIFT_MOVES_FILES_H
#define SYMSIFT_MOVES_FILES_H

#include "moves/books.h"

void moves_find_by_files(MoveBooks *books);

#endif
