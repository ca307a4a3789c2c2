/* Puts a finding's change on the source lines where it arose. */
#ifndef SYMSIFT_FINDINGS_LINES_LINES_H
#define SYMSIFT_FINDINGS_LINES_LINES_H

#include "findings/lines/files.h"
#include "findings/steps.h"

/* Gives the largest findings their lines and edits, their start, and the line of their origin. */
void findings_locate(Publisher *publisher, Sources *files, const Findings *findings);

/* table.c: the source lines of one group on both sides, aligned. A helper that is inlined on one
 * side only has its lines listed with its caller's on both, so that they cancel. */

typedef struct {
    const char *file;    /* The candidate's name for it, if it has one. */
    int64_t line[SIDES]; /* 0 on a side that lacks it. */
    int64_t change;      /* In its own cost. */
    const char *base_file;
    const char *function; /* As in a SourcePlace. */
    bool is_edited;
} LinePair;

/* The change in one line's calls to one function. */
typedef struct {
    uint32_t callee; /* A group, past any stub. */
    size_t pair;
    int64_t calls;
    int64_t cost;
} LineCall;

typedef struct {
    VEC(LinePair) pairs;
    VEC(LineCall) calls; /* One for each callee and pair, in that order. */
} LineTable;

LineTable line_table_of(Scope *scope, const Attribution *attribution, Sources *sources,
                        uint32_t group);

/* align.c: which line of the candidate each line of the base became, where no patch says so.
 */

typedef struct RunLine {
    int64_t place; /* Its line number, plus a large offset for each file. */
    int64_t cost;
    int64_t calls;    /* Of its function, so that a line that only ran more often is still alike. */
    uint64_t callees; /* A hash of what it calls; 0 for nothing. */
    uint64_t text;    /* A hash of it, if a patch changed the line; else 0. */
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
