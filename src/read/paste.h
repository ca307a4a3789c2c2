/* The lines of a report, freed of what pasting did to them: colours, quoting, indenting, a CI log's
 * timestamps, and a web page's loss of line breaks. */
#ifndef SYMSIFT_READ_PASTE_H
#define SYMSIFT_READ_PASTE_H

#include "base/source.h"
#include "base/text.h"

/* Start one with only its source. */
typedef struct {
    Source *source;
    char *rest; /* Of the source's current line. */
    Text piece;
    char *flattened;    /* What is left of a line that is being split. */
    bool was_flattened; /* Some line held a whole table. */
} Paste;

/* The next line, trimmed, valid until the next call; NULL at the end. */
char *paste_line(Paste *paste);

/* A line of dashes between sections. */
bool line_is_rule(const char *line);

#endif
