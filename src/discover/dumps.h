/* Finds the parts of a callgrind file, without reading their costs. */
#ifndef SYMSIFT_DISCOVER_DUMPS_H
#define SYMSIFT_DISCOVER_DUMPS_H

#include "base/source.h"
#include "base/text.h"

/* What callgrind wrote at one time, for one thread or for all. */
typedef struct {
    const char *path;
    Excerpt header, caches; /* The file states these once, for all its parts. */
    Excerpt body;           /* Empty if the file has no parts, or cannot be read. */
    int64_t pid;
    uint64_t command; /* A hash. An exec keeps the pid, and numbers its parts anew. */
    int64_t number;
    const char *name;      /* As CALLGRIND_DUMP_STATS_AT gave it, or NULL. */
    bool is_automatic;     /* Neither the program nor its end asked for it. */
    bool is_idle;          /* It is whole, and counted nothing. */
    VEC(int64_t) children; /* The pids that CodSpeed's Valgrind says were started during it. */
} Dump;

typedef VEC(Dump) Dumps;

/* Whether the file's process wrote a part before it ended. If not, it named none. This reads only
 * the start, and only of a regular file. */
bool dumps_precede_end(Scope *scope, const char *path);
/* Adds at least one. A file that cannot be read is left to fail when it is compared. */
void dumps_find(Scope *scope, const char *path, Dumps *dumps);
/* The path at which a reader finds just these parts of one file. */
const char *dumps_path(Scope *scope, const Dump *const *dumps, size_t count);

#endif
