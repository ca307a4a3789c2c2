/* What pairing decided. Every function is a member of exactly one group. */
#ifndef SYMSIFT_MODEL_LINK_H
#define SYMSIFT_MODEL_LINK_H

#include "model/evidence.h"
#include "model/move.h"

typedef enum {
    MATCH_NONE,
    MATCH_NAME,
    MATCH_RULE,
    MATCH_STRUCTURE,
    MATCH_VOTES,
    MATCH_FINGERPRINT,
    MATCH_INLINING,
} Match;

/* Why functions were linked. */
typedef enum {
    GROUND_SAME_NAME,   /* In another file or object. */
    GROUND_NORMALISED,  /* The same name after `rules`, or the built-in spelling of names. */
    GROUND_LINE,        /* The same name but for the line number in it. */
    GROUND_RENAME_RULE, /* Declared by `rules`, one for each of `renames`. */
    GROUND_GROUP_RULE,
    GROUND_PRECEDENT,  /* Another scenario was sure of `renames`. */
    GROUND_INSTANCES,  /* One name in Rust's legacy mangling, and its instances in v0. */
    GROUND_RENUMBERED, /* The same cost and calls, and the same name but for a lambda's number. */
    GROUND_SHIFTED,    /* The line or address in its name moved as far as others did. */
    GROUND_LAMBDAS,    /* In a diff: renumbered lambdas whose changes cancel. */
    GROUND_EVIDENCE,
} Ground;

typedef struct {
    Match match;
    Ground ground;
    const Function *of[SIDES]; /* The two that were compared, where there were two. */
    const Evidence *evidence;
    Renames renames;
    Citations rules;
    bool is_sure; /* Strong enough to be a precedent for other scenarios. */
} Link;

typedef enum {
    FATE_LINKED,
    FATE_VETOED, /* By a `distinct` rule. */
    FATE_WEAK,   /* Too little evidence. */
    FATE_TIED,   /* Another candidate was about as good. */
    FATE_BEATEN, /* Another was better. */
} Fate;

/* A link that was considered, and what became of it. */
typedef struct {
    const Link *link;
    Fate fate;
    const Citation *veto;
    uint32_t round;
} Candidacy;

typedef VEC(Candidacy) Candidacies;

typedef struct {
    const Function **members; /* The base's first. */
    size_t member_count;
    /* These two are chosen by the event that pairs, and are NULL on a side where it did not run. */
    const Function *largest[SIDES];    /* Its costliest member. */
    const Function *named[SIDES];      /* The member that reports name it by. */
    int64_t cost[SIDES], calls[SIDES]; /* Of its members, in the current event. */

    const Link *link;     /* NULL for a function alone, or with its namesake. */
    Moves moves;          /* Parts of other groups' functions that are netted here. */
    Moves given;          /* Parts of its own members that are netted elsewhere. */
    const Citation *veto; /* A `distinct` rule that kept it from a partner. */
    const Link *hint;     /* Its best candidate, which fell short of a link. */
    bool was_crowded;     /* It had more candidates than were compared. */
} Group;

typedef struct {
    VEC(Group) groups;
    uint32_t *group_of[SIDES];   /* By function index. */
    const struct Graph *graph;   /* Between the groups: see graph/graph.h. */
    const struct Vetoes *vetoes; /* See pair/vetoes.h. */
    MoveDecisions decisions;     /* On the work that moved. */
    Strings warnings;
    Strings doubts;          /* The warnings that keep a gate from passing. */
    Candidacies candidacies; /* Those of the functions that an explanation follows, in order. */
} Pairing;

static inline bool group_survives(const Group *group)
{
    return group->largest[BASE] && group->largest[CANDIDATE];
}

/* Its costliest member on this side or, if it has none there, on the other. */
static inline const Function *group_largest(const Group *group, Side side)
{
    return group->largest[group->largest[side] ? side : side_other(side)];
}

static inline uint32_t pairing_group_of(const Pairing *pairing, const Builds *builds,
                                        const Function *function)
{
    return pairing->group_of[function->side][function_index(builds, function)];
}

#endif
