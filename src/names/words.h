/* Names as words: how alike two are, and what was replaced to get from one to the other. */
#ifndef SYMSIFT_NAMES_WORDS_H
#define SYMSIFT_NAMES_WORDS_H

#include "base/table.h"
#include "model/link.h"

/* The sorted hashes of a text's distinct words, split at punctuation and capitals, case aside. */
typedef VEC(uint64_t) Words;

Words words_of(Scope *scope, const char *text);
size_t words_shared(const Words *a, const Words *b);
/* From 0 for no word in common to 100 for the same words. */
int words_likeness(const Words *a, const Words *b);

/* Whether two texts are the same but for their digits, as crc32 and crc64 are. */
bool words_differ_in_digits(const char *a, const char *b);

/* The distinct replacements of whole parts, or of a C prefix ending in '_', that turn one name into
 * the other. Swapping the names swaps each replacement. */
Renames words_replaced(Scope *scope, const char *from, const char *to);

/* As table_put() and table_get(), in a table of renames. */
Slot *rename_put(Table *table, Rename rename);
Slot *rename_get(const Table *table, Rename rename);

#endif
