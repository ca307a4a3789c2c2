/* What a benchmark harness is, as a .harness file says. docs/benchmarks.md has the format. */
#ifndef SYMSIFT_RULES_HARNESS_H
#define SYMSIFT_RULES_HARNESS_H

#include "rules/pattern.h"

typedef enum {
    MARKER_START,
    MARKER_STOP,
    MARKER_PAUSE,
    MARKER_RESUME,
    MARKER_RESTART,
    MARKER_END,
    MARKER_FAIL,
} MarkerKind;

/* A function on whose call or return the harness's timer changes. */
typedef struct {
    MarkerKind kind;
    bool is_after;
    const char *function; /* With the wildcards * and ?. */
} Marker;

typedef VEC(Marker) Markers;

typedef enum { LISTING_LINES, LISTING_LINES_ANY_STATUS, LISTING_CTEST_JSON } ListingFormat;

typedef struct {
    const char *name;
    Strings marks;       /* Text that only a program with this harness holds. */
    VEC(Strings) clocks; /* If all the functions of one ran, the clock chose the iterations. */
    Strings list;        /* Words to add to the command. */
    ListingFormat listing;
    Pattern *name_regex; /* Matches a whole line of the list, and captures the name; or NULL. */
    Strings run;         /* Words to add, with HARNESS_NAME_SLOT in some. */
    const char *escaped; /* The bytes of a name that need a backslash there. */
    Strings skipped;     /* Text that it prints for a benchmark that it did not run. */
    Markers markers;
    const char *without; /* A function under which nothing counts, on its own thread; or NULL. */
} Harness;

typedef VEC(Harness) Harnesses;

#define HARNESS_NAME_SLOT "{name}"

Harnesses harnesses_builtin(Scope *scope);
/* A built-in one by its name, or else the one in a file. */
const Harness *harness_find(Scope *scope, const char *name);

#endif
