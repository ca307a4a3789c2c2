/* Moves without a call graph, where the profile has a cost for each source line. */
#ifndef SYMSIFT_MOVES_SOURCES_H
#define SYMSIFT_MOVES_SOURCES_H

#include "moves/books.h"

void moves_find_by_sources(MoveBooks *books);

#endif
