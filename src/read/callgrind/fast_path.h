/* The fast way through the cost lines and calls that Valgrind writes, which are nine lines in ten.
 * A line is plain if it has single spaces and small decimal counts. Any other is left to the
 * general reader, which also gives every error. */
#ifndef SYMSIFT_READ_CALLGRIND_FAST_PATH_H
#define SYMSIFT_READ_CALLGRIND_FAST_PATH_H

#include "read/callgrind/collector.h"
#include "read/callgrind/header.h"

typedef struct {
    size_t events; /* 0 if no line is plain, as when a formula or several events are read. */
    size_t column;
    bool has_address;
    bool keeps_address;
    bool by_callgrind;
} PlainLayout;

/* It holds until the next line of the header. */
PlainLayout plain_layout(const RawHeader *header, const Collector *collector);

/* These two return the first line that they have left, which may be the one given. */

/* Adds self costs to the collector's current function. */
char *plain_lines_read(Collector *collector, const PlainLayout *layout, Position *position,
                       char *line, const char *end);
/* Adds a `calls=` line, with the cost line that follows it. */
char *plain_call_read(Collector *collector, const PlainLayout *layout, Position position,
                      Definition callee, char *line, const char *end);

#endif
