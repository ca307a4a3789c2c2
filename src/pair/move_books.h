/* What the search for moves keeps about each group, and the one way to record a move. */
#ifndef SYMSIFT_PAIR_MOVE_BOOKS_H
#define SYMSIFT_PAIR_MOVE_BOOKS_H

#include "graph/graph.h"
#include "pair/moves.h"

/* Part of a group's own cost on one side, which may have moved into or out of a caller. */
typedef struct {
    uint32_t group;
    Side side;
    int64_t amount;
    uint32_t top;        /* The callee of that caller through which it was reached; maybe itself. */
    bool may_go_by_cost; /* An opposite change in cost is enough to show that it moved. */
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
    const Vetoes *vetoes;
    Explanation *explanation;
    Holding *holdings; /* By group. */
    int64_t smaller_total;
} MoveBooks;

void books_open(MoveBooks *books);
/* Nets the portion in the home, of which `moved` is shown on the other side. */
void books_move(MoveBooks *books, uint32_t home, const Portion *portion, int64_t moved,
                unsigned evidence);
/* The portion's part of something that its whole group has on its side. */
int64_t portion_of(const MoveBooks *books, const Portion *portion, int64_t whole);
/* The `distinct` rule that keeps the portion from the home, or NULL. */
const Rule *books_veto(const MoveBooks *books, uint32_t home, const Portion *portion);

/* Whether `rules explain` wants to hear of the two groups. */
bool books_are_watched(const MoveBooks *books, uint32_t home, const Portion *portion);
void books_tell(const MoveBooks *books, uint32_t home, const Portion *portion, const char *outcome,
                const char *evidence);

static inline bool holding_survives(const Holding *holding)
{
    return holding->largest[BASE] && holding->largest[CANDIDATE];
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
