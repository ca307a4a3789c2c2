/* The `key: value` lines of a raw profile, and the checks that they allow at its end. */
#ifndef SYMSIFT_READ_RAW_HEADER_H
#define SYMSIFT_READ_RAW_HEADER_H

#include "read/builder.h"

typedef struct {
    const char *wanted_event;
    size_t positions;   /* Columns in front of the counts. */
    size_t line_column; /* Which of those is the line, counted from 1; 0 if none is. */
    size_t events;      /* 0 until the `events:` line. */
    size_t column;
    bool by_callgrind;
    bool has_version;
    bool in_command;
    bool has_totals;
    int64_t totals;
    int64_t summary;
    size_t closing_line; /* Of the last `totals:` or `summary:`. */
    bool is_closed;      /* Nothing has followed that line. */
} RawHeader;

void raw_header_line(RawHeader *header, Builder *builder, char *line);
/* Refuses a profile that was cut short, and settles its format and total. */
void raw_header_finish(const RawHeader *header, Builder *builder);

#endif
