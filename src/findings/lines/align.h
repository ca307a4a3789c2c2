/* Says which line of the candidate each line of the base became, without the source of either.
 *
 * An edit shifts the lines below it and leaves most of their costs and callees as they were. So, as
 * in a sequence alignment, each matched pair scores by how alike it is, and each change in the
 * offset between the two sides' line numbers lowers the score. */
#ifndef SYMSIFT_FINDINGS_LINES_ALIGN_H
#define SYMSIFT_FINDINGS_LINES_ALIGN_H

#include "model/profile.h"

typedef struct RunLine {
    int64_t place; /* Its line number, plus a large offset for each file. */
    int64_t cost;
    int64_t calls;    /* Of its function, so that a line that only ran more often is still alike. */
    uint64_t callees; /* A hash of what it calls; 0 for nothing. */
    bool is_distinctive;     /* No other line on its side has its cost. */
    struct RunLine *partner; /* Set by the alignment. */
} RunLine;

/* By place. */
typedef VEC(RunLine *) RunLines;

typedef enum {
    ALIGN_HOME,    /* The function's own file, where it may now start anywhere. */
    ALIGN_HELPER,  /* Another of the program's files. */
    ALIGN_LIBRARY, /* A file that seldom changes, so that equal numbers mostly decide. */
    ALIGN_STRAYS,  /* What other alignments left over. Only equal costs show that a line moved. */
} AlignKind;

/* Sets `is_distinctive` in all the lines of one side. */
void lines_mark_distinctive(Scope *scope, const RunLines *lines);

/* Sets the partners, in time linear in the number of lines. Returns whether it found any. */
bool lines_align(Scope *scope, const RunLines sides[SIDES], AlignKind kind);

#endif
