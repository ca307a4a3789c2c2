/* Decides which symbols of one name are one function, and which are namesakes in other source
 * files or objects. */
#ifndef SYMSIFT_NORMALISE_NAMESAKES_H
#define SYMSIFT_NORMALISE_NAMESAKES_H

#include "model/profile.h"
#include "normalise/rewriter.h"

/* One symbol of one profile. */
typedef struct {
    const Symbol *symbol;
    const Spelling *spelling;
    const char *file;
    const char *object;
    /* Symbols of a name with the same two homes are one function. NULL where all are. */
    const char *home_file;
    const char *home_object;
    int64_t cost;
    int64_t calls;
    uint32_t first_row; /* Counted from 1; the rows of an item are chained. */
    uint32_t function;
    Side side;
    bool file_is_home; /* Callgrind says where a function is defined; the other inputs do not. */
} Item;

/* All the items of one name, from both sides. */
typedef struct {
    Item **items;
    size_t count;
} Namesakes;

typedef struct {
    bool is_diff;
    Table moved_files;
} Homes;

/* In a diff, a name that fell in one file and rose in another is two functions unless the file was
 * renamed. Call this for every name first, to learn those renames from the rows that cancel. */
void homes_note_moves(Homes *homes, Namesakes namesakes);
/* Sets the homes, and sorts the items by them and then by side. */
void homes_assign(const Homes *homes, Namesakes namesakes);

#endif
