/* Turns any input into profiles. The format is found from the content, never the file's name. */
#ifndef SYMSIFT_READ_READ_H
#define SYMSIFT_READ_READ_H

#include "base/source.h"
#include "model/profile.h"
#include "rules/ruleset.h"

typedef struct {
    const char *events; /* A list as --event takes it; NULL for Ir, or else the first. */
    bool keeps_addresses;
    const RuleSet *rules; /* They name the allocator. Only Allocations needs them. */
} ReadOptions;

/* One side, or two from a report of a base and a candidate, in `scope`. Each is an array with a
 * profile for each event. Ir comes first if the input has it, since functions are paired by it. */
Profiles read_profiles(Scope *scope, Source *source, ReadOptions options);

/* Whether a list of events, or NULL, asks only for what DHAT counts. */
bool read_wants_heap(Scope *scope, const char *events);

typedef enum {
    CONTENT_OTHER,
    CONTENT_EMPTY,
    CONTENT_UNREADABLE, /* It may be anything. */
    CONTENT_OTHER_TOOL, /* The output of Massif. */
    CONTENT_HEAP,       /* A profile of DHAT's. */
    CONTENT_FRAGMENT,   /* Rows with no heading, or a raw profile's header with no events. */
    CONTENT_RUN,        /* The profile or report of one run. */
    CONTENT_COMPARISON, /* A diff, or a report of both sides. */
} Content;

typedef struct {
    Content content;
    int64_t pid, thread, part; /* 0 if not stated. */
    bool tells_of_error;       /* It opens with what looks like a command's error message. */
} Sniff;

/* What an input holds, found without building a profile. It reads as far as it takes to tell: a
 * report may stand behind a log of any length. */
Sniff read_sniff(Source *source);

/* Where each report of a text is, if it has more than one. Else there are none. */
Excerpts read_report_places(Scope *scope, Source *source);

#endif
