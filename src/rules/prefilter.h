/* Rules out most names for a regex without running it, or even compiling it. */
#ifndef SYMSIFT_RULES_PREFILTER_H
#define SYMSIFT_RULES_PREFILTER_H

#include "names/table.h"

/* Of a text: which characters it holds, and which stand in its first four places. Of a regex: which
 * it needs, and which it forbids in those places. Several characters share each bit. */
typedef struct {
    uint64_t characters;
    uint64_t opening[2]; /* 32 bits for each place. */
} Sketch;

Sketch sketch_of(const char *text);
/* The same for a text in a table, which keeps the part that takes time. */
Sketch sketch_of_record(NameRecord *record);

/* False only if the regex cannot match the text. */
static inline bool sketch_allows(const Sketch *regex, const Sketch *text)
{
    return !(regex->opening[0] & text->opening[0]) && !(regex->characters & ~text->characters) &&
           !(regex->opening[1] & text->opening[1]);
}

/* What every match of a regex has. All 0 for one whose syntax is not followed here. */
typedef struct {
    Sketch sketch;
    char literal[30]; /* A longer one is cut, which still leaves a part of every match. */
    uint8_t literal_length;
    bool leads;       /* A match begins with it... */
    bool is_at_start; /* ...and at the start of the text. */
} Prefilter;

Prefilter prefilter_of(const char *regex);

#endif
