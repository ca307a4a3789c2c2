/* The steps of normalising, and what they share: the symbols of both sides, on their way to
 * becoming functions. normalise.c gives their order. */
#ifndef SYMSIFT_NORMALISE_STEPS_H
#define SYMSIFT_NORMALISE_STEPS_H

#include "normalise/normalise.h"

/* rewriter.c: demangles names and applies the `rewrite` rules, to each text that a table has not
 * met before. */

typedef struct Rewriter Rewriter;

/* Starts a comparison in the table. */
Rewriter *rewriter_new(Scope *scope, NameTable *table, const Rules *rewrites);

/* The text's record, which is not rewritten until rewriter_flush(). */
NameRecord *rewriter_queue(Rewriter *rewriter, const char *function);
/* The path is the input's, for a message about a name past a limit. */
void rewriter_flush(Rewriter *rewriter, const char *path, bool may_use_threads);

/* A file or an object after every rewrite, as it stands in the table. NULL gives NULL. */
const char *rewriter_path(Rewriter *rewriter, NameKind kind, const char *path);
/* The rules that have changed any text of this comparison. */
const Citations *rewriter_used(const Rewriter *rewriter);

/* symbols.c: looks up the names of both sides, and brings those that are equal together. */

/* A profile's symbol, with its names rewritten. */
typedef struct {
    const NameRecord *spelling;
    const char *name; /* The spelling's. */
    const char *file;
    const char *object;
    /* What tells it from its namesakes: symbols of one name that agree in both are one function.
     * NULL where nothing is needed. */
    const char *telling_file;
    const char *telling_object;
    int64_t cost; /* Of the first event. */
    int64_t calls;
    uint32_t first_row; /* Counted from 1; 0 if it is only called. */
    uint32_t function;  /* An index into the functions of `function_side`. */
    Side side;          /* Of its profile. */
    Side function_side; /* The same, except where it fell in a diff. */
} NamedSymbol;

/* Some neighbours in the order of NamedSymbols.sorted. */
typedef struct {
    NamedSymbol **items;
    size_t count;
} SymbolSpan;

typedef struct {
    const Profile *profile;    /* Of the event at hand; NULL if the side has no input. */
    NamedSymbol *symbols;      /* As the profile orders them. */
    uint32_t *next_rows;       /* By row: its symbol's next, counted from 1. */
    const char **row_files;    /* By row, rewritten; NULL where it is its symbol's file. */
    const char **call_files;   /* The profile's, rewritten; only if call sites are wanted. */
    VEC(SymbolSpan) functions; /* The symbols of each function that this profile gives. */
    bool counted_nothing;      /* In the first event. */
} SideSymbols;

typedef struct {
    SideSymbols sides[SIDES];
    /* All of them, in the order of their names' hashes, which is quicker to reach than that of the
     * names. In the end, each function's are neighbours. */
    NamedSymbol **sorted;
    size_t count;
} NamedSymbols;

/* Either profile may be NULL. */
NamedSymbols symbols_name(Scope *scope, Rewriter *rewriter, const Profile *const profiles[SIDES],
                          const NormaliseOptions *options);

/* The symbols from `start` on that have one name. */
static inline SymbolSpan symbols_of_name(const NamedSymbols *symbols, size_t start)
{
    SymbolSpan span = {symbols->sorted + start, 1};
    while (start + span.count < symbols->count &&
           span.items[span.count]->name == span.items[0]->name)
        span.count++;
    return span;
}

/* Its place in its profile. */
static inline size_t symbol_index(const NamedSymbols *symbols, const NamedSymbol *symbol)
{
    return (size_t)(symbol - symbols->sides[symbol->side].symbols);
}

static inline Function *symbol_function(const Builds *builds, const NamedSymbol *symbol)
{
    return &builds->sides[symbol->function_side].functions.items[symbol->function];
}

/* build_folders.c: finds a source file again when the two sides were built in different folders. */

/* Gives a file that only the base has the path of one that only the candidate has, if
 *  - the two paths end alike for longer than either does with any other such file, and
 *  - the folders in which they differ are known to be one tree: some function has the same name in
 *    a pair of files that differ in just those folders.
 * The symbols, rows and calls get the new paths. */
void build_folders_unite(Scope *scratch, const NameTable *names, const NamedSymbols *symbols);

/* namesakes.c: decides which symbols of one name are one function, and which are namesakes in other
 * source files or objects. */

/* Sets each symbol's telling file and object, and sorts those of a name by these and then by side.
 */
void namesakes_tell_apart(Scope *scratch, const NamedSymbols *symbols);

/* costs.c: gives each function its self cost, rows and lines, for one event. */

void costs_fill(Scope *scope, const Builds *builds, const SideSymbols *side);

/* edges.c: turns a side's call records into each function's calls, callers, callees and call sites.
 */

/* The callees come out in code order, until edges_finish(). */
void edges_build(Scope *scope, Build *build, const SideSymbols *side);
/* Adds the callers, and puts all edges in the order of the functions at their other end. It needs
 * no profile, so it can have the memory of one that was freed. */
void edges_finish(Scope *scope, Build *build);

/* A jump into one of a function's own clones is no call of it. Recursion is. */
static inline bool edge_is_call(const NamedSymbol *caller, const NamedSymbol *callee)
{
    return caller->function != callee->function ||
           caller->spelling->plain == callee->spelling->plain;
}

/* means.c: turns the sum of several runs into their mean, and keeps each run's costs as samples. */

/* What is the same in every run is exact in the mean. What varied is within 1 of its mean, rounded
 * so that lines add up to their row, rows to their function, and functions to the total. */
void means_take(Scope *scope, Builds *builds, const NamedSymbols *symbols, Side side);

/* totals.c: what holds for a whole build, and the one check that makes all later sums safe. */

/* Before any cost is added up: all but the functions and the delta. */
void totals_begin(Scope *scope, Builds *builds, const NamedSymbols *symbols);
/* After the means are taken. */
void totals_finish(Builds *builds);

#endif
