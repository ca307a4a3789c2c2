/* The fast way through the cost lines that Valgrind writes, which are nine lines in ten. */
#ifndef SYMSIFT_READ_PLAIN_LINES_H
#define SYMSIFT_READ_PLAIN_LINES_H

#include "read/collector.h"
#include "read/raw_header.h"

/* Adds self costs to the collector's current function for as long as the lines are plain: single
 * spaces, small decimal counts, and one recorded event to read. Returns the first line that it has
 * left, which may be the one given. */
char *plain_lines_read(Collector *collector, const RawHeader *header, Position *position,
                       char *line, const char *end);

#endif
