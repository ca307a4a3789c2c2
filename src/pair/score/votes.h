/* One rename seldom comes alone: a module, a type or a prefix is replaced in many names, a file is
 * renamed, or unnamed code shifts by one distance. So pairs vote on each replacement that they
 * make.
 *
 * They also vote against. A switch from sha256_* to sha512_* has the same callers and calls as a
 * rename, but a rename leaves most costs as they were. */
#ifndef SYMSIFT_PAIR_SCORE_VOTES_H
#define SYMSIFT_PAIR_SCORE_VOTES_H

#include "pair/score/signature.h"

typedef enum { VOTE_NONE, VOTE_FOR, VOTE_AGAINST, VOTE_KINDS } Vote;

typedef struct {
    Rename rename; /* NULLs for a distance, an owner or a file. */
    uint32_t votes[VOTE_KINDS];
    uint64_t costs[VOTE_KINDS]; /* Of those voters. */
} Replacement;

/* What one pair replaces, and how it has voted. */
typedef struct {
    Replacement *owner, *file; /* NULL where they do not change. */
    uint64_t cost;
    Vote vote;
    uint32_t count;
    Replacement *in_name[];
} Ballot;

/* The table holds every replacement. Returns NULL for a pair that has nothing to vote on. */
Ballot *ballot_new(Table *replacements, const Portrait *base, const Portrait *candidate,
                   bool share_a_word);
/* How a pair votes before it is linked, if it is the best candidate of both its functions. */
Vote vote_by_cost(const Portrait *base, const Portrait *candidate);
/* Replaces the ballot's earlier vote. */
void ballot_cast(Ballot *ballot, Vote vote);
/* Counts the votes of all the other pairs. */
void features_of_votes(const Ballot *ballot, Evidence *evidence);
/* Whether the pair makes a replacement that swaps a family of functions for its siblings. Then not
 * even those members that happen to cost the same are one function. */
bool ballot_shows_siblings(const Ballot *ballot, bool differ_in_digits);

#endif
