/* What the files of this folder share. moves.c explains the algorithm and its words. */
#ifndef SYMSIFT_MOVES_SEARCH_H
#define SYMSIFT_MOVES_SEARCH_H

#include "base/table.h"
#include "graph/graph.h"
#include "moves/moves.h"
#include "moves/tolerances.h"
#include "pair/vetoes.h"

typedef enum {
    MOVE_ONE_SIDED, /* The cost, under one caller, of a function that ran on one side only. */
    MOVE_CALLS,     /* The cost of calls to a survivor, which the caller makes on one side only. */
    MOVE_CHANGE,    /* A survivor's change in cost, under calls that the caller makes on both. */
    MOVE_WRAPPER, /* A one-sided function, and a survivor that it called: the roles are swapped. */
} MoveKind;

/* What the other side shows of a candidate's calls, or of its source lines. */
typedef enum {
    TRACE_UNKNOWN, /* It has none, or the profile could not show them. */
    TRACE_FOUND,
    TRACE_ABSENT,
} Trace;

/* Part of a callee's own cost on one side, which may be in the caller on the other. */
typedef struct MoveCandidate {
    MoveKind kind;
    uint32_t callee;
    Side side;
    uint32_t
        via; /* The function that the caller calls on the way to the callee; maybe the callee. */
    int64_t amount;

    /* Worked out by decide.c. */
    struct MoveCandidate *parent; /* The candidate of `via`: maybe this one, or NULL. */
    int64_t bare;                 /* The amount, less the most that being called can cost. */
    Trace calls, lines;
    bool has_twin; /* A function of the other side may be the callee under another name. */

    /* The decision. */
    unsigned evidence; /* MOVED_ flags; 0 unless it is accepted. */
    int64_t netted;
    const Rule *veto;
} MoveCandidate;

typedef VEC(MoveCandidate) MoveCandidates;

/* What the search keeps about a group, besides the sums that the group has. */
typedef struct {
    int64_t entered[SIDES];   /* The calls from other groups... */
    int64_t inclusive[SIDES]; /* ...and their cost. */
    int64_t given[SIDES];     /* Its cost that is netted elsewhere. */
    int64_t change;           /* After the moves so far. */
} MoveBooks;

typedef struct {
    Scope *keep; /* The pairing's. */
    Scope *scope;
    const Builds *builds;
    Pairing *pairing;
    Explanation *explanation;
    bool is_recount;
    Group *groups;    /* The pairing's. */
    MoveBooks *books; /* By group. */
    int64_t smaller_total;

    /* With a call graph. The first two are by group. */
    MoveCandidates *one_sided; /* The one-sided functions under it. */
    MoveCandidates *left_over; /* What was not netted in it, once that is decided. */
    struct CallTallies *calls; /* Of the caller whose turn it is. */
} MoveSearch;

/* One caller, while its candidates are decided. */
typedef struct {
    const MoveSearch *search;
    Scope *scope;
    uint32_t group;
    MoveCandidate *first, *end; /* Largest first. */
    int64_t change;             /* Its own, less what more or fewer calls of it explain. */
    int64_t netted[SIDES];      /* The sum of the accepted candidates... */
    int64_t bare[SIDES];        /* ...and of their bare amounts. */
    bool went_by_cost[SIDES];
    struct LineTallies *lines; /* NULL until a candidate has lines to look for. */
} MoveCaller;

/* candidates.c */

/* Sets `one_sided`. */
void candidates_share_one_sided(MoveSearch *search);
/* All of a caller's candidates, largest first. It also makes them the subject of `calls`. */
MoveCandidates candidates_of(const MoveSearch *search, uint32_t caller);
/* Sets the caller's `left_over`, in the memory of its decided candidates. */
void candidates_leave(const MoveSearch *search, uint32_t caller, MoveCandidates candidates);

/* by_calls.c */

/* Calls of a survivor that a caller and its candidates make on one side only. */
typedef struct {
    uint32_t callee;
    Side side;
    int64_t count;
    int64_t cost; /* Inclusive. */
} ExtraCalls;

typedef VEC(ExtraCalls) ExtraCallList;

struct CallTallies *calls_new(const MoveSearch *search);
/* Starts again, for this caller and these candidates. */
void calls_tally(const MoveSearch *search, uint32_t caller, MoveCandidates candidates);
/* The list lasts until the next call. */
ExtraCallList calls_extra(const MoveSearch *search);
Trace calls_trace(const MoveSearch *search, const MoveCandidate *candidate);
/* From now on, the candidate's calls count as the caller's. */
void calls_accept(const MoveSearch *search, const MoveCandidate *candidate);

/* by_lines.c */

Trace lines_trace(MoveCaller *caller, const MoveCandidate *candidate);
/* From now on, the candidate's lines count as the caller's. */
void lines_accept(const MoveCaller *caller, const MoveCandidate *candidate);

/* by_cost.c. Those that accept candidates say whether they did. */

bool cost_accept_balanced(MoveCaller *caller);
bool cost_accept_opposite(MoveCaller *caller);
void cost_accept_small(MoveCaller *caller, Side side);
/* Nets less of an accepted candidate, if the other side shows far less. */
void cost_trim(MoveCaller *caller, MoveCandidate *candidate);
/* Whether cost alone would do for this candidate. */
bool cost_shows(const MoveCaller *caller, const MoveCandidate *candidate);

/* decide.c */

/* Gives each of the caller's candidates its decision. */
void candidates_decide(const MoveSearch *search, uint32_t group, MoveCandidates candidates);
/* Nets the whole amount. */
void candidate_accept(MoveCaller *caller, MoveCandidate *candidate, unsigned evidence);
/* Work cannot reach the caller without that of the function through which it was called. */
void candidate_accept_with_parent(MoveCaller *caller, MoveCandidate *candidate, unsigned evidence);

/* no_graph_lines.c and no_graph_files.c */

void no_graph_find_by_lines(const MoveSearch *search);
void no_graph_find_by_files(const MoveSearch *search);

/* books.c */

void books_open(MoveSearch *search);
/* Turns what is netted of each candidate into moves, and keeps the decisions. */
void books_record(const MoveSearch *search, uint32_t caller, MoveCandidates candidates);
/* The same for one candidate, which is decided but for the rules. */
void books_record_one(const MoveSearch *search, uint32_t caller, MoveCandidate candidate);
/* The `distinct` rule that keeps the candidate from the caller, or NULL. */
const Rule *books_veto(const MoveSearch *search, uint32_t caller, const MoveCandidate *candidate);
/* A group's change, less what more or fewer calls of it explain, which is no sign of a move. */
int64_t books_unexplained(const MoveSearch *search, uint32_t group);
/* The most that a group can still give on a side: no more than it has, or than it changed. */
int64_t books_spare(const MoveSearch *search, uint32_t group, Side side);
/* The candidate's part of something that its whole callee has. */
int64_t candidate_part(const MoveSearch *search, const MoveCandidate *candidate, int64_t whole);

static inline bool candidate_is_accepted(const MoveCandidate *candidate)
{
    return candidate && candidate->evidence;
}

static inline bool candidate_is_open(const MoveCandidate *candidate)
{
    return candidate && !candidate->evidence && !candidate->veto;
}

/* How much more the other side has than this one, by a change from the base to the candidate. */
static inline int64_t more_on_other_side(Side side, int64_t change)
{
    return -side_signed(side, change);
}

/* For a survivor. */
static inline bool group_is_renamed(const Group *group)
{
    return group->largest[BASE]->key != group->largest[CANDIDATE]->key;
}

static inline uint64_t source_line_key(const char *interned_file, uint32_t line)
{
    return hash_mix((uintptr_t)interned_file, line);
}

#endif
