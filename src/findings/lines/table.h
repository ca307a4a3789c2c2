/* The source lines of one group on both sides, aligned. A helper that is inlined on one side only
 * has its lines listed with its caller's on both, so that they cancel. */
#ifndef SYMSIFT_FINDINGS_LINES_TABLE_H
#define SYMSIFT_FINDINGS_LINES_TABLE_H

#include "findings/carry.h"
#include "findings/lines/files.h"

typedef struct {
    const char *file;    /* The candidate's name for it, if it has one. */
    int64_t line[SIDES]; /* 0 on a side that lacks it. */
    int64_t change;      /* In its own cost. */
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

LineTable line_table_of(Scope *scope, const Carry *carry, const LibraryFiles *libraries,
                        uint32_t group);

#endif
