/* The `key: value` lines of a raw profile, and the checks that they allow at its end. */
#ifndef SYMSIFT_READ_CALLGRIND_HEADER_H
#define SYMSIFT_READ_CALLGRIND_HEADER_H

#include "read/callgrind/cost_line.h"

typedef struct {
    const char *wanted_events;
    CostColumns columns;
    EventNames names;
    size_t events_line;
    Strings chosen;    /* The events to read. The first choice holds for every later part. */
    Formula *formulas; /* One for each of those... */
    bool are_current;  /* ...unless a line has changed the names since they were parsed. */

    bool by_callgrind;
    bool has_version;
    bool in_command;
    bool lacks_summary; /* Xdebug's current request has had none. */
    bool has_ended;     /* A part was written because the program ended. */
    int64_t blocks;     /* In the time ranges of all parts. */
    bool has_totals;
    int64_t totals;
    int64_t summary;
    size_t closing_line; /* Of the last `totals:` or `summary:`. */
    bool is_closed;      /* Nothing has followed that line. */
} RawHeader;

RawHeader raw_header_new(const char *wanted_events);
void raw_header_line(RawHeader *header, Builder *builder, char *line);
/* Brings the formulas up to date. This waits for the first cost, because an `event:` line may
 * follow `events:`. */
void raw_header_choose_events(RawHeader *header, Builder *builder);
/* Refuses a profile that was cut short, and settles its format and events. */
void raw_header_finish(RawHeader *header, Builder *builder);

#endif
