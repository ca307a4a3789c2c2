/* Names as words: how alike two are, and what was replaced to get from one to the other. */
#ifndef SYMSIFT_NAMES_WORDS_H
#define SYMSIFT_NAMES_WORDS_H

#include "base/table.h"
#include "base/text.h"
#include "model/evidence.h"

/* Steps over the next word of a text and returns its hash, or 0 at the end. Words are split at
 * punctuation and capitals, and case does not count. */
uint32_t word_next(const char **at);

/* The distinct replacements of whole parts, or of a C prefix ending in '_', that turn one name into
 * the other. Swapping the names swaps each replacement. */
Renames words_replaced(Scope *scope, const char *from, const char *to);

/* As table_put(), in a table of renames. */
Slot *rename_put(Table *table, Rename rename);

#endif
