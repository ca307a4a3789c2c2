/* What a reader found in one profile or table, for one event, with names as the input spells them.
 * The reader's scope owns all of it. */
#ifndef SYMSIFT_MODEL_PROFILE_H
#define SYMSIFT_MODEL_PROFILE_H

#include "base/count.h"
#include "base/text.h"

typedef enum { BASE, CANDIDATE, SIDES } Side;

static inline Side side_other(Side side)
{
    return side == BASE ? CANDIDATE : BASE;
}

static inline const char *side_word(Side side)
{
    return side == BASE ? "base" : "candidate";
}

/* Cost on this side counts toward a delta with this sign. */
static inline int64_t side_signed(Side side, int64_t cost)
{
    return side == BASE ? -cost : cost;
}

#define UNKNOWN_FILE "???"
#define MIXED_PIDS_WARNING                                                                         \
    "profiles of different pids were added up; a forked child repeats what its parent did before " \
    "the fork"

/* Equal strings in one profile are one pointer. */
typedef struct {
    const char *name;
    const char *file;
    const char *object; /* NULL if the input does not say. */
    uint64_t shape;     /* A hash of the costs of its lines, in no order. */
    uint32_t lines;
} Symbol;

/* Costs by line, in any order, packed as a string that model/lines.h reads. Two such strings joined
 * are their sum. NULL is none. */
typedef const char *PackedLines;

/* A stretch of a row's lines. Inlined code from other files comes between one and the next. */
typedef struct {
    uint32_t start;    /* Of its PackedLines, in the profile's `line_bytes`. */
    uint32_t previous; /* The row's stretch before it, counted from 1. */
} Stretch;

/* A symbol's self cost in one source file. */
typedef struct {
    const char *file;
    int64_t cost;
    uint32_t symbol;
    uint32_t last_stretch; /* Counted from 1. */
} Row;

typedef struct {
    uint32_t caller;
    uint32_t callee;
    int64_t count;
    int64_t cost; /* Inclusive. */
} Call;

/* The part of a call record that was made from one known line. */
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t call;
    int64_t count;
    int64_t cost;
} CallLine;

typedef enum { PROFILE_RUN, PROFILE_DIFF, PROFILE_UNSTATED } ProfileKind;

typedef struct {
    const char *path;
    const char *format;
    ProfileKind kind;
    const char *creator; /* These two may be NULL. */
    const char *command;
    int64_t pid; /* 0 if not stated. */

    const char *event;
    Strings events;

    VEC(Symbol) symbols;
    VEC(Row) rows;
    VEC(Call) calls;
    VEC(CallLine) call_lines;
    VEC(Stretch) stretches;
    VEC(char) line_bytes;

    MaybeCount total;
    int64_t listed;
    int64_t gains, losses; /* The sizes of its positive and its negative costs. */
    bool is_cut;           /* Rows were left out... */
    int64_t cut_off;       /* ...and none of them is larger than this. */
    bool is_damaged;       /* Whatever stood in angle brackets is lost. */
    Strings warnings;
} Profile;

typedef VEC(Profile *) Profiles;

/* The profiles of each side. A ready-made diff is the candidate's only one, and the base has none.
 */
typedef struct {
    Profiles sides[SIDES];
} Reading;

#endif
