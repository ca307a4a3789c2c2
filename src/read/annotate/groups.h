/* Finds the file and the function of each row of a table. From Valgrind 3.21 on, cg_annotate lists
 * functions in groups under their file, and then files in groups under their function. */
#ifndef SYMSIFT_READ_ANNOTATE_GROUPS_H
#define SYMSIFT_READ_ANNOTATE_GROUPS_H

#include "read/builder.h"

typedef enum {
    GROUPED_UNKNOWN,
    GROUPED_NOT,
    GROUPED_BY_FILE,
    GROUPED_BY_FUNCTION,
} GroupedBy;

/* A row, once any wrapped rest of its name has been read. */
typedef struct {
    int64_t cost;
    char *name;
    char group_mark;
    bool has_running_share;
} WholeRow;

/* Start one with `smallest` at INT64_MAX. */
typedef struct {
    GroupedBy by;
    const char *head; /* The file or function of the open group, or NULL. */
    int64_t rest;     /* Of an open function's cost, what no file has yet. */
    int64_t smallest; /* Of the costs that the table is sorted by. */
    bool has_several_events;
    bool has_objects;
    bool has_shortened_names;
} Groups;

/* Returns false if the row has no place in the table. */
bool groups_add(Groups *groups, Builder *builder, WholeRow row);
void groups_close(Groups *groups, Builder *builder);

#endif
