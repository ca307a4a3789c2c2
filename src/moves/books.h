/* What the search for moves keeps about each group, and the one way to record a move. */
#ifndef SYMSIFT_MOVES_BOOKS_H
#define SYMSIFT_MOVES_BOOKS_H

#include "base/table.h"
#include "graph/graph.h"
#include "moves/moves.h"

typedef enum {
    PORTION_LONE,   /* The cost, under one caller, of a function that ran on one side only. */
    PORTION_CALLS,  /* The cost of calls that a caller makes to a survivor on one side only. */
    PORTION_CHANGE, /* A survivor's change in the calls that the caller makes on both. */
    PORTION_CALLER, /* A function that ran on one side only, offered to a survivor that it called.
                     */
} PortionKind;

/* Part of a group's own cost on one side, which may have moved into or out of a caller: its home.
 */
typedef struct {
    PortionKind kind;
    uint32_t group;
    Side side;
    int64_t amount;
    uint32_t top; /* The home's callee through which it was reached; maybe itself. */

    /* The verdict. */
    int64_t netted;
    unsigned evidence;
    bool has_twin;
    const Rule *veto;
} Portion;

typedef VEC(Portion) Portions;

/* Besides its cost, work leaves two traces that go with it when it moves: the calls that it makes,
 * and the source lines that it runs. */
typedef enum {
    TRACE_SILENT, /* The portion leaves no such trace, or the profile could not show it. */
    TRACE_FOUND,  /* The other side has it. */
    TRACE_ABSENT,
} TraceVerdict;

typedef struct {
    const Function *largest[SIDES]; /* NULL on a side where the group did not run. */
    int64_t cost[SIDES];
    int64_t calls[SIDES];
    int64_t entered[SIDES];   /* The calls from other groups... */
    int64_t inclusive[SIDES]; /* ...and their cost. */
    int64_t given[SIDES];
    int64_t change; /* After the moves so far. */
} Holding;

typedef struct {
    Scope *keep; /* The pairing's. */
    Scope *scope;
    const Builds *builds;
    Pairing *pairing;
    const Vetoes *vetoes; /* These two are NULL in a recount. */
    Explanation *explanation;
    Holding *holdings; /* By group. */
    int64_t smaller_total;
} MoveBooks;

void books_open(MoveBooks *books);
/* Turns what is netted of each portion into shares, and keeps the verdicts. */
void books_record(MoveBooks *books, uint32_t home, const Portions *portions);
/* The same for a single portion, of which this much is netted unless a rule forbids it. */
void books_record_one(MoveBooks *books, uint32_t home, Portion portion, int64_t netted,
                      unsigned evidence);
/* The portion's part of something that its whole group has on its side. */
int64_t portion_of(const MoveBooks *books, const Portion *portion, int64_t whole);
/* The `distinct` rule that keeps the portion from the home, or NULL. */
const Rule *books_veto(const MoveBooks *books, uint32_t home, const Portion *portion);

/* The change less what more or fewer calls explain, which is no sign of a move. */
int64_t holding_unexplained(const Holding *holding);

static inline uint64_t source_line_key(const char *interned_file, uint32_t line)
{
    return hash_mix((uintptr_t)interned_file, line);
}

static inline bool holding_survives(const Holding *holding)
{
    return holding->largest[BASE] && holding->largest[CANDIDATE];
}

/* For a survivor. */
static inline bool holding_is_renamed(const Holding *holding)
{
    return holding->largest[BASE]->key != holding->largest[CANDIDATE]->key;
}

/* The most that it can still give on a side: no more than it has, or than it changed. */
static inline int64_t holding_spare(const Holding *holding, Side side)
{
    return count_min(holding->cost[side] - holding->given[side],
                     side_signed(side, holding->change));
}

/* The member on this side or, if there is none, on the other. */
static inline const Function *holding_member(const Holding *holding, Side side)
{
    return holding->largest[holding->largest[side] ? side : side_other(side)];
}

#endif
