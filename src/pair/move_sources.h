/* Moves without a call graph, where the profile has a cost for each source line. */
#ifndef SYMSIFT_PAIR_MOVE_SOURCES_H
#define SYMSIFT_PAIR_MOVE_SOURCES_H

#include "pair/move_books.h"

void moves_find_by_sources(MoveBooks *books);

#endif
