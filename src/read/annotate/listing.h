/* One table of a text report: its header, its total and its rows. */
#ifndef SYMSIFT_READ_ANNOTATE_LISTING_H
#define SYMSIFT_READ_ANNOTATE_LISTING_H

#include "read/annotate/groups.h"
#include "read/annotate/row.h"

typedef struct {
    Builder builder;
    const char *wanted_event;
    Strings events; /* Of the columns. */
    Formula formula;
    const char *sort_event;
    double threshold;
    bool has_header;
    bool has_heading;   /* The line that ends in "file:function". */
    bool lacks_columns; /* Nothing named them, so the one column is taken to be the wanted one. */
    bool is_by_callgrind;
    bool is_by_pytorch;
    Groups groups;

    size_t row_lines;
    int64_t last_size;
    bool follows_dots;
    bool has_dots;
    int64_t left_out_size; /* No row that dots stand for is larger. */
} Listing;

Listing listing_new(Scope *scope, Source *source, const char *event);
/* Notes a line such as "Command: ./bench". */
void listing_read_header(Listing *listing, const char *line);
void listing_set_columns(Listing *listing, char *names);
/* The line that ends in "file:function" or "function:file". */
void listing_read_heading(Listing *listing, char *line);
void listing_begin_pytorch(Listing *listing);
void listing_read_total(Listing *listing, const char *line);
/* PyTorch's "Total:" line. Returns false if nothing shows that it is about this table. */
bool listing_read_sum(Listing *listing, const char *line);
/* Returns false if the row does not fit the table. May write over the row's name. */
bool listing_read_row(Listing *listing, const RowText *row);
/* Notes that somebody left rows out here. */
void listing_read_dots(Listing *listing);
Profile *listing_finish(Listing *listing, bool was_flattened);

/* Whether this line of a header shows that the table is a diff. */
bool header_shows_diff(const char *line);

#endif
