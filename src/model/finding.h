/* What a person reads: the program's own functions, each with the libraries that it called. */
#ifndef SYMSIFT_MODEL_FINDING_H
#define SYMSIFT_MODEL_FINDING_H

#include "model/entry.h"

/* The real change of a library, under the entry point that the function called. */
typedef struct {
    const char *name;
    const char *key; /* Normalised. */
    int64_t real;
    int64_t calls;   /* The change in the function's calls of it. */
    const char *why; /* Such as "500 more calls", or "". */
} Through;

typedef struct {
    const char *file;  /* Relative to the checkout, if it was found there. */
    int64_t line;      /* In the candidate; 0 if only the base has it. */
    int64_t base_line; /* 0 if only the candidate has it. */
    int64_t delta;
    const char *callee;   /* The library's entry point, if most of the change is in calls to it. */
    const char *text;     /* From --source or --patch; else NULL... */
    const char *remark;   /* ...and this says why, if it was asked for. */
    bool is_own;          /* The file is the program's and, with --source, in the checkout. */
    bool is_edited;       /* The patch changed it. */
    const char *function; /* The one that it is in, inlined or not, if frames say so; or NULL. */
} ChangedLine;

typedef VEC(ChangedLine) ChangedLines;

/* Where the change in a function's calls began: the caller that is not just called more itself. */
typedef struct {
    const char *caller;
    const char *callee; /* The finding's function, or one that leads to it. */
    int64_t calls;
    ChangedLine line; /* Of that call, on request; its file is NULL if it is not known. */
} Origin;

typedef struct {
    const char *name;      /* In full. */
    const char *key;       /* Normalised. */
    const char *base_name; /* NULL unless the function had another name in the base. */
    const char *file;      /* Relative to the checkout, if it was found there. */
    const char *why;       /* Its own change in a few words, such as "new"; or "". */
    const Entry *entry;    /* The function's own; NULL if its own rows did not change. */
    int64_t real;          /* own + all of through. */
    int64_t own;
    VEC(Through) through; /* Largest first. */
    ChangedLines lines;   /* On request. The program's files first; in each, the finding's
                                 direction first, then by size. */
    ChangedLine start;    /* Where the function starts, on request; else its file is NULL. */
    Origin *origin;       /* NULL if there is none. `why` ends with it. */
    uint32_t group;       /* Its place in the pairing, which is the same in every event. */
    MaybeCount unplaced;  /* With its lines: the part of `real` that is on none. */

    bool knows_edits;   /* There is a patch, and the function has lines to look for in it. */
    bool is_edited;     /* The patch changed it, or code that is inlined into it. */
    ChangedLines edits; /* With its lines: those that the patch changed, costliest first. */
    const char *remark; /* With its lines: what else may have changed it, if no edit did. */
} Finding;

typedef VEC(Finding) Findings;

/* What all the frames of one function share. */
typedef struct {
    const char *name, *base_name, *file; /* As in a finding. */
    int64_t line;                        /* Where it starts in the candidate; 0 if not known. */
    uint32_t group;
    bool is_library; /* Its change is counted under its callers. */
} FrameFunction;

/* A frame of the differential flame graph. The first is the root, and each follows its parent. */
typedef struct {
    const char *name;
    uint32_t parent;
    int64_t cost[SIDES];           /* Its own. The differences add up to the real change. */
    const FrameFunction *function; /* NULL for the root, and for a sum of narrow calls. */
} Frame;

typedef VEC(Frame) Frames;

#endif
