/* An input format. Each is defined in its own file, and is a row of the table in read.c. */
#ifndef SYMSIFT_READ_FORMAT_H
#define SYMSIFT_READ_FORMAT_H

#include "read/read.h"

/* Each function gets a source that is not empty, and from which nothing has been taken. The source
 * does not check that its text is UTF-8; the builder checks each name. */
typedef struct {
    /* Whether the first lines, from `next` to `end`, are in this format. It takes none of them. */
    bool (*recognises)(const Source *source);
    /* These do the work of read_sniff(), read_profiles() and read_report_places(). The last is NULL
     * if a file holds only one input. */
    Sniff (*sniff)(Source *source);
    Profiles (*read)(Scope *scope, Source *source, ReadOptions options);
    Excerpts (*find_reports)(Scope *scope, Source *source);
} InputFormat;

#endif
