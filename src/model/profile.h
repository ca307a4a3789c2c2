/* What was read of one build, for one event, with names as the input spells them: one profile or
 * table, or the sum of several. The reader's scope owns all of it.
 *
 * Profiles come as an array, with one for each event that was read. They have the same symbols,
 * rows and calls in the same order, and differ in their costs. */
#ifndef SYMSIFT_MODEL_PROFILE_H
#define SYMSIFT_MODEL_PROFILE_H

#include "base/count.h"
#include "base/text.h"
#include "model/line_store.h"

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
#define PAIRING_EVENT "Ir" /* It says most about which function is which. */
#define SUM_OVERFLOW_ERROR                                                                         \
    "with the other inputs, its counts are too large: a sum overflows 64 bits"
#define MIXED_PIDS_WARNING                                                                         \
    "profiles of different pids were added up; a forked child repeats what its parent did before " \
    "the fork"

/* Equal strings in one profile are one pointer. */
typedef struct {
    const char *name;
    const char *file;
    const char *object; /* NULL if the input does not say. */
    uint32_t lines;     /* How many of its cost lines have a cost. */
    uint32_t line;      /* The lowest that a call leads to; 0 if none is known. */
} Symbol;

/* The lower of two lines, where 0 is not known. */
static inline uint32_t line_lower(uint32_t a, uint32_t b)
{
    return !a || (b && b < a) ? b : a;
}

/* A symbol's self cost in one source file. */
typedef struct {
    const char *file;
    int64_t cost;
    uint32_t symbol;
} Row;

/* The calls from one line to one symbol. A caller's are in code order, as callgrind writes them. */
typedef struct {
    uint32_t caller;
    uint32_t callee;
    uint32_t line; /* 0 if it is not known. */
    uint32_t file; /* Of a known line: an index into `call_files`. */
    int64_t count;
    int64_t cost;     /* Inclusive. */
    uint32_t address; /* Its low bits, and only on request; else 0. */
} Call;

/* One execution of the program, with all its parts, threads and processes. Its arrays end where
 * the symbols and calls that only later runs have begin. */
typedef struct {
    const char *command; /* Of its first file; may be NULL. */
    int64_t total;
    VEC(int64_t) symbol_costs;
    VEC(int64_t) call_counts;
    bool has_addresses;
    LineStore places; /* By symbol: its costs by address or, failing that, by line. */
} Run;

/* A profile or table that went into a sum. */
typedef struct {
    const char *path;
    const char *format;
    MaybeCount total;
    int64_t listed;
} ProfileFile;

typedef enum { PROFILE_RUN, PROFILE_DIFF, PROFILE_UNSTATED } ProfileKind;

typedef struct {
    const char *path;
    const char *format;
    ProfileKind kind;
    const char *creator; /* These three may be NULL. */
    const char *command;
    const char *caches;    /* Those that were simulated. */
    int64_t pid;           /* 0 if not stated. */
    VEC(int64_t) children; /* The pids that it says it started, as CodSpeed's Valgrind does. */
    size_t lost_children;  /* In a sum: how many of those are not in it. */
    bool is_whole_process; /* Its tool writes one file for each process, as cachegrind does. */
    /* It holds only the call stacks at which something was counted. A function that it lacks may
     * have run, and no call has a count. */
    bool is_of_stacks;
    bool may_be_zero; /* A total of 0 is no sign that counting failed. */

    const char *event;
    uint64_t event_digest; /* Of what that name stands for; 0 if it is not known. */
    Strings events;        /* Those that the input records. */
    size_t event_count;    /* This profile and those that follow it in its array. */
    bool only_pairs;       /* Nobody asked for this event; it was read to pair functions by. */

    VEC(Symbol) symbols;
    VEC(Row) rows;
    VEC(Call) calls;
    Strings call_files;  /* One may stand several times. */
    LineStore lines;     /* By row. */
    LineStore addresses; /* By row, and only on request. */

    VEC(ProfileFile) files; /* Empty unless it is a sum. */
    VEC(Run) runs;          /* Empty unless it is a sum of several runs, or of one given as such. */

    MaybeCount total;
    int64_t listed;
    int64_t gains, losses;  /* The sizes of its positive and its negative costs. */
    bool is_cut;            /* Rows were left out... */
    int64_t cut_off;        /* ...and none of them is larger than this. */
    bool is_damaged;        /* Whatever stood in angle brackets is lost. */
    bool is_dump;           /* It was written while the run went on, and lacks the run's end. */
    const char *unfinished; /* What shows that the run was stopped early, or NULL. */
    int64_t blocks; /* The basic blocks that ran, counted or not; 0 if unknown or not for Ir. */
    Strings warnings;
    Strings doubts; /* Those of the warnings that keep a gate from passing. */
} Profile;

typedef VEC(Profile *) Profiles;

/* Its total, or what stands in for one that the input does not state. */
static inline int64_t profile_total(const Profile *profile)
{
    return profile->total.known || profile->files.count ? profile->total.value : profile->listed;
}

/* That of the first event that was asked for. */
static inline const Profile *profile_asked(const Profile *profile)
{
    return profile + profile->only_pairs;
}

#endif
