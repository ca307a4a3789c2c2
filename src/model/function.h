/* The functions of both builds after normalising, in an order that owes nothing to the order of
 * the input's rows or to which side is the base.
 *
 * Names, keys, spellings, files and objects are in a table of names (see names/table.h), so equal
 * ones are one pointer.
 * Any sum of row costs, or difference between sides of such sums, fits in 64 bits. */
#ifndef SYMSIFT_MODEL_FUNCTION_H
#define SYMSIFT_MODEL_FUNCTION_H

#include "model/citation.h"
#include "model/profile.h"

typedef struct {
    const char *spelled; /* The function, as in the input. */
    const char *file;
    int64_t cost;
    int64_t calls; /* Of the symbol so spelled. */
    PackedLines lines;
} FunctionRow;

/* All calls between two functions. */
typedef struct {
    uint32_t other; /* An index into the same side's functions. */
    uint32_t slot;  /* The callee's place, from 0, among the caller's callees in code order. */
    int64_t count;
    int64_t cost;
} Edge;

typedef struct {
    const Edge *items;
    size_t count;
} Edges;

/* The calls from one source line to one function. */
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t callee; /* An index into the same side's functions. */
    int64_t count;
    int64_t cost;     /* Inclusive. */
    uint32_t address; /* As in a Call. */
} CallSite;

typedef struct {
    const CallSite *items;
    size_t count;
} CallSites;

/* A function in one of several runs. */
typedef struct {
    int64_t cost;
    int64_t calls;
    PackedLines places; /* Its cost by instruction address (the low 32 bits) or else by line. */
} Sample;

typedef struct {
    const char *name; /* Demangled, and shared by its clones. */
    const char *key;  /* The name after every rewrite. */
    const char *file; /* Where it is defined, or else where most of its cost is. */
    const char *object;
    const Citations *rewrites; /* Those that changed the name or the key. */
    size_t identity;           /* Equal across sides for the same name, file and object. */
    Side side;
    uint32_t line;  /* In its file: the lowest that a call leads to; 0 if none is known. */
    uint32_t lines; /* How many of the profile's cost lines are its own, in one run. */
    int64_t cost;
    int64_t calls;     /* Recursive ones too; but no edge leads from a function to itself. */
    FunctionRow *rows; /* By file, then spelling, then largest first. */
    size_t row_count;
    Edges callers;
    Edges callees;
    CallSites sites;       /* By callee and place. On request, and for known lines only. */
    const Sample *samples; /* One for each of the build's runs, of which all else is the mean. */
} Function;

typedef struct {
    VEC(Function) functions; /* By identity. */
    MaybeCount total;
    bool counted_nothing; /* In the event that pairs. Of another, none may be right. */
    size_t run_count;     /* 0 without --runs. */
    const int64_t *run_totals;
    bool has_addresses; /* In its samples. */
    bool has_graph;
    bool is_cut;
    int64_t cut_off;
    bool is_of_stacks; /* These three are as in a Profile, for one run. */
    bool is_dump;
    int64_t blocks;
    const char *command; /* Without folders; may be NULL. */
} Build;

typedef struct {
    Build sides[SIDES];
    int64_t delta;
    /* In a ready-made diff, a function that fell stands on the base side and one that rose on the
     * candidate's, each with the size of its change as its cost. */
    bool is_diff;
    bool has_graph;
    bool is_damaged;
    Citations rewrites; /* Every rule that changed a name, a file or an object. */
} Builds;

/* Its place among the functions of its side. */
static inline size_t function_index(const Builds *builds, const Function *function)
{
    return (size_t)(function - builds->sides[function->side].functions.items);
}

/* Steps through the functions of both sides, with those of one identity together. Start one as
 * `{.builds = builds}`. */
typedef struct {
    const Builds *builds;
    size_t next[SIDES];
    const Function *of[SIDES]; /* One may be NULL. */
} Identities;

static inline bool identities_next(Identities *walk)
{
    for (Side side = BASE; side < SIDES; side++) {
        const Build *build = &walk->builds->sides[side];
        size_t next = walk->next[side];
        walk->of[side] = next < build->functions.count ? &build->functions.items[next] : NULL;
    }
    const Function **of = walk->of;
    if (of[BASE] && of[CANDIDATE] && of[BASE]->identity != of[CANDIDATE]->identity)
        of[of[BASE]->identity < of[CANDIDATE]->identity ? CANDIDATE : BASE] = NULL;
    walk->next[BASE] += of[BASE] != NULL;
    walk->next[CANDIDATE] += of[CANDIDATE] != NULL;
    return of[BASE] || of[CANDIDATE];
}

#endif
