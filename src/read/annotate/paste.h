/* The lines of a report, freed of what pasting did to them: colours, quoting, indenting, a CI log's
 * timestamps, HTML's escapes, and a web page's loss of line breaks. */
#ifndef SYMSIFT_READ_ANNOTATE_PASTE_H
#define SYMSIFT_READ_ANNOTATE_PASTE_H

#include "base/source.h"
#include "base/text.h"

/* Start one with only its source. */
typedef struct {
    Source *source;
    char *rest; /* Of the source's current line. */
    Text piece;
    char *flattened;    /* What is left of a line that is being split. */
    bool was_flattened; /* Some line held a whole table. */
    /* Of the line last returned. */
    size_t quotes;      /* The '>' in front of it. */
    char *from_bracket; /* The line from a '>' of those that may be a name's bracket; or NULL. */
    size_t width;       /* With the blanks around it. */
    bool has_space_before, has_space_after; /* Exactly one, as when a terminal broke it there. */
} Paste;

/* The next line, trimmed, valid until the next call; NULL at the end. */
char *paste_line(Paste *paste);

/* A line of dashes between sections. */
bool line_is_rule(const char *line);
/* A line such as "Command: ./bench". */
bool line_is_header(const char *line);

#endif
