/* Turns one table of a text report into profiles: listing.c reads its header and total, and
 * groups.c its rows. This header is private to the folder. */
#ifndef SYMSIFT_READ_ANNOTATE_LISTING_H
#define SYMSIFT_READ_ANNOTATE_LISTING_H

#include "read/annotate/lines.h"
#include "read/builder.h"

/* From Valgrind 3.21 on, cg_annotate lists functions in groups under their file, and then files in
 * groups under their function. */
typedef enum { GROUPED_UNKNOWN, GROUPED_NOT, GROUPED_BY_FILE, GROUPED_BY_FUNCTION } GroupedBy;

/* What a table shows of one event, besides its rows. */
typedef struct {
    int64_t total;
    int64_t smallest;  /* Of the costs that the table is sorted by. */
    int64_t last_size; /* The latest of those. */
    int64_t left_out;  /* No row that dots stand for is larger. */
} EventBounds;

typedef struct {
    Builder builder;
    EventBounds *bounds; /* By event. */
    const char *sort_event;
    double threshold;
    bool has_header;
    bool has_total;
    bool has_heading;
    bool has_rows;
    bool lacks_columns; /* Nothing named them, so the one column is taken to be the wanted one. */
    bool is_by_callgrind;
    bool is_by_pytorch;
    bool has_dots, follows_dots;
    bool has_objects;
    bool has_shortened_names;

    GroupedBy grouped_by;
    const char *group;   /* The file or function of the open group, or NULL. */
    int64_t *group_rest; /* By event: of an open function's cost, what no file has yet. */
} Listing;

Listing listing_new(Scope *scope, Source *source, const char *events);
/* Notes a line such as "Command: ./bench". */
void listing_read_header(Listing *listing, const char *line);
void listing_set_columns(Listing *listing, char *names);
void listing_read_heading(Listing *listing, HeadingKind kind, char *line);
void listing_read_total(Listing *listing, const char *line);
/* PyTorch's "Total:" line. Returns false if nothing shows that it is about this table. */
bool listing_read_sum(Listing *listing, const char *line);
/* Returns false if the row does not fit the table. May write over the line. */
bool listing_read_row(Listing *listing, char *line, char group_mark);
/* Notes that somebody left rows out here. */
void listing_read_dots(Listing *listing);
Profile *listing_finish(Listing *listing, bool was_flattened);

/* Finds the file and the function of a row whose costs the builder has just weighed. Returns false
 * if it has no place in the table. */
bool groups_add(Listing *listing, const RowText *row);
void groups_close(Listing *listing);

#endif
