/* The symbols of both sides, on their way to becoming functions. */
#ifndef SYMSIFT_NORMALISE_SYMBOLS_H
#define SYMSIFT_NORMALISE_SYMBOLS_H

#include "model/function.h"
#include "normalise/rewriter.h"

/* A profile's symbol, with its names rewritten. */
typedef struct {
    const Spelling *spelling;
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

typedef struct {
    const Profile *profile; /* Of the event at hand; NULL if the side has no input. */
    NamedSymbol *symbols;   /* As the profile orders them. */
    uint32_t *next_rows;    /* By row: its symbol's next, counted from 1. */
    bool counted_nothing;   /* In the first event. */
} SideSymbols;

typedef struct {
    Rewriter *rewriter;
    SideSymbols sides[SIDES];
    /* All of them, in the order of their names' hashes, which is quicker to reach than that of the
     * names. In the end, each function's are neighbours. */
    NamedSymbol **sorted;
    size_t count;
} NamedSymbols;

/* Either profile may be NULL. */
NamedSymbols symbols_name(Scope *scope, Rewriter *rewriter, const Profile *base,
                          const Profile *candidate);

/* Some neighbours in that order. */
typedef struct {
    NamedSymbol **items;
    size_t count;
} SymbolSpan;

/* The symbols from `start` on that have one name, and those that are one function. */
SymbolSpan symbols_of_name(const NamedSymbols *symbols, size_t start);
SymbolSpan symbols_of_function(const NamedSymbols *symbols, size_t start);

/* Its place in its profile. */
static inline size_t symbol_index(const NamedSymbols *symbols, const NamedSymbol *symbol)
{
    return (size_t)(symbol - symbols->sides[symbol->side].symbols);
}

static inline Function *symbol_function(const Builds *builds, const NamedSymbol *symbol)
{
    return &builds->sides[symbol->function_side].functions.items[symbol->function];
}

#endif
