/* How much of a finding's change arose on each of its lines: their own cost, the libraries that
 * they call, and the program's code that was inlined into those libraries. */
#ifndef SYMSIFT_FINDINGS_LINES_BOOK_H
#define SYMSIFT_FINDINGS_LINES_BOOK_H

#include "findings/blame.h"
#include "findings/lines/table.h"

/* How likely the reader is to be able to edit a file, most likely first. */
typedef enum { TIER_CHECKED_OUT, TIER_PROGRAM, TIER_LIBRARY, TIERS } FileTier;

typedef struct {
    const LinePair *pair;
    int64_t delta;
    uint32_t callee; /* The entry point with the largest part of that... */
    int64_t through; /* ...and the part. */

    /* Set by the caller, when it ranks the lines. */
    FileTier tier;
    bool is_against; /* It went the other way than the finding. */
} LineChange;

typedef VEC(LineChange) LineChanges;

/* It lives in the ledger's scope, and aligns each group's lines once. */
typedef struct LineBook LineBook;

LineBook *line_book_new(const Carry *carry, Blame *blame, const LibraryFiles *libraries);
const LineTable *line_book_table(LineBook *book, uint32_t group);
LineChanges line_book_changes(Scope *scope, LineBook *book, uint32_t group);

/* Orders two changes by file and line, for qsort(). */
int line_place_order(const void *left, const void *right);

#endif
