/* How much of each list a report shows, by where it is read. */
#ifndef SYMSIFT_REPORT_LIMITS_H
#define SYMSIFT_REPORT_LIMITS_H

#include "base/count.h"

/* Where a document is read. That decides what it holds, so formats of one medium tell the same. */
typedef enum {
    MEDIUM_NONE,     /* The format is data, and has no document. */
    MEDIUM_TERMINAL, /* Read from top to bottom; --all lifts its limits. */
    MEDIUM_COMMENT,  /* Short, with parts that start closed, and no view of a single scenario. */
    MEDIUM_PAGE,     /* Has views and figures, and rows that open to all that is known. */
    MEDIUM_MARGIN,   /* Notes beside the source code. */
    MEDIA,
} Medium;

typedef enum {
    SHOWN_SLOWER,    /* Functions that got slower, or grew over a history. */
    SHOWN_FASTER,    /* Those that got faster. */
    SHOWN_NETTED,    /* Renames, and functions that work moved into. */
    SHOWN_NOISE,     /* Causes of noise. */
    SHOWN_PARTS,     /* A finding's library calls, and its lines; the names in a rename's note. */
    SHOWN_MEMBERS,   /* The functions that a rename or a cause of noise opens to. */
    SHOWN_BY_EVENT,  /* The findings that each event brings to the table of events. */
    SHOWN_REASONS,   /* Why a gate did not pass. */
    SHOWN_WARNINGS,  /* Warnings. */
    SHOWN_VIEWS,     /* Scenarios or functions that get a view of their own. */
    SHOWN_SCENARIOS, /* Rows of a table of scenarios. */
    SHOWN_ITEMS,     /* Any other list. */
    SHOWN_KINDS,
} Shown;

/* The room that one document has. */
typedef struct {
    Medium medium;
    bool shows_all;
    size_t most_passing;    /* Rows for scenarios that need no attention... */
    size_t most_rows;       /* ...and for any other list, whatever its own limit. */
    const char *source_url; /* Where the lines that it names can be read, or NULL. */
} Room;

Room room_new(Medium medium, bool shows_all);
/* How many to show at most; SIZE_MAX for all. */
size_t room_for(const Room *room, Shown what);
/* For a document that came out too long: leaves less room, first for the passing ones of so many
 * scenarios. Returns false if none was left. */
bool room_shrink(Room *room, size_t scenarios);

/* Whether it is under 1% of the largest of its kind, and so too small for a line of its own. */
bool amount_is_crumb(int64_t amount, int64_t largest);

/* What was left out of a list. */
typedef struct {
    size_t count;
    int64_t amount;
    int64_t largest; /* Without its sign. */
} Fold;

void fold_add(Fold *fold, int64_t amount);

#endif
