/* One table of a text report: its header, its total and its rows. */
#ifndef SYMSIFT_READ_LISTING_H
#define SYMSIFT_READ_LISTING_H

#include "read/builder.h"

typedef struct {
    Builder builder;
    const char *wanted_event;
    Strings events; /* Of the columns. */
    size_t column;
    const char *sort_event;
    double threshold;
    bool has_header;
    bool has_heading; /* The line that ends in "file:function". */
    bool is_by_callgrind;
    bool is_grouped; /* From Valgrind 3.21 on, functions are listed under their file. */
    const char *group_file;
    size_t row_lines;
    int64_t smallest;
} Listing;

Listing listing_new(Scope *scope, Source *source, const char *event);
/* Notes a line such as "Command: ./bench", and says whether it was one. */
bool listing_read_header(Listing *listing, const char *line);
void listing_set_columns(Listing *listing, char *names);
void listing_read_total(Listing *listing, const char *line);
/* Whether the line has cells and then file:function. */
bool line_is_row(const char *line);
/* Returns false if the line cannot be read as a row. */
bool listing_read_row(Listing *listing, char *line);
Profile *listing_finish(Listing *listing, bool was_flattened);

#endif
