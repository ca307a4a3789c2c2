/* What a file holds, found without building a profile. */
#ifndef SYMSIFT_READ_SNIFF_H
#define SYMSIFT_READ_SNIFF_H

#include "base/source.h"

typedef enum {
    CONTENT_OTHER,
    CONTENT_EMPTY,
    CONTENT_UNREADABLE, /* It may be anything. */
    CONTENT_OTHER_TOOL, /* The output of DHAT or Massif. */
    CONTENT_FRAGMENT,   /* Rows with no heading, or a raw profile's header with no events. */
    CONTENT_RUN,        /* The profile or report of one run. */
    CONTENT_COMPARISON, /* A diff, or a report of both sides. */
} Content;

typedef struct {
    Content content;
    int64_t pid, thread, part; /* 0 if not stated. */
    bool is_by_codspeed;
    bool tells_of_error; /* Its text opens as that of a command that failed does. */
} Glance;

/* Reads as far as it takes to tell: a report may stand behind a log of any length. */
Glance read_glance(Source *source);

/* Where each report of a text is, if it has more than one. Else there are none. */
Excerpts read_report_places(Scope *scope, Source *source);

#endif
