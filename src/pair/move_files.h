/* Moves without a call graph. */
#ifndef SYMSIFT_PAIR_MOVE_FILES_H
#define SYMSIFT_PAIR_MOVE_FILES_H

#include "pair/move_books.h"

void moves_find_by_files(MoveBooks *books);

#endif
