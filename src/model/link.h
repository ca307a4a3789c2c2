/* What pairing decided. Every function is a member of exactly one group. */
#ifndef SYMSIFT_MODEL_LINK_H
#define SYMSIFT_MODEL_LINK_H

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

typedef struct {
    Match match;
    const char *reason;
    Citations rules;
    bool is_sure; /* Strong enough to vouch for other pairs. */
} Link;

typedef struct {
    const Function **members; /* The base's first. */
    size_t member_count;
    const Link *link; /* NULL for a function alone, or with its namesake. */
    Shares shares;    /* Parts of other groups' functions that are netted here. */
    Shares given;     /* Parts of its own members that are netted elsewhere. */
    const char *share_evidence;
    int64_t shared_out;   /* How much of its one member's cost is in other groups' shares. */
    const Citation *veto; /* A `distinct` rule that kept it from a partner. */
    bool was_crowded;     /* It had more candidates than were compared. */
} Group;

/* Two spellings of one thing. */
typedef struct {
    const char *from;
    const char *to;
} Rename;

typedef VEC(Rename) Renames;

typedef struct {
    VEC(Group) groups;
    uint32_t *group_of[SIDES]; /* By function index. */
    const struct Graph *graph; /* Between the groups: see graph/graph.h. */
    MoveDecisions moves;
    Strings warnings;
} Pairing;

static inline uint32_t pairing_group_of(const Pairing *pairing, const Builds *builds,
                                        const Function *function)
{
    return pairing->group_of[function->side][function_index(builds, function)];
}

#endif
