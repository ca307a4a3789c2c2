/* Describes and scores one pair of functions. */
#ifndef SYMSIFT_PAIR_SCORE_SCORE_H
#define SYMSIFT_PAIR_SCORE_SCORE_H

#include "model/weights.h"
#include "pair/score/signature.h"

/* features.c: each of these compares one aspect of two signatures, and sets its features in the
 * evidence. */

void features_of_names(const Signature *base, const Signature *candidate, Evidence *evidence);
void features_of_costs(const Rarities *rarities, const Signature *a, const Signature *b,
                       Evidence *evidence);
void features_of_source(const Rarities *rarities, const Signature *a, const Signature *b,
                        Evidence *evidence);
void features_of_neighbours(const Signature *base, const Signature *candidate, Evidence *evidence);

/* votes.c: one rename seldom comes alone: a module, a type or a prefix is replaced in many names, a
 * file is renamed, or unnamed code shifts by one distance. So pairs vote on each replacement that
 * they make.
 *
 * They also vote against. A switch from sha256_* to sha512_* has the same callers and calls as a
 * rename, but a rename leaves most costs as they were. */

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
Ballot *ballot_new(Table *replacements, const Signature *base, const Signature *candidate,
                   bool share_a_word);
/* How a pair votes before it is linked, if it is the best candidate of both its functions. */
Vote vote_by_cost(const Signature *base, const Signature *candidate);
/* Replaces the ballot's earlier vote. */
void ballot_cast(Ballot *ballot, Vote vote);
/* Counts the votes of all the other pairs. */
void features_of_votes(const Ballot *ballot, Evidence *evidence);
/* Whether the pair makes a replacement that swaps a family of functions for its siblings. Then not
 * even those members that happen to cost the same are one function. */
bool ballot_shows_siblings(const Ballot *ballot, bool differ_in_digits);

/* score.c */

typedef struct {
    const Builds *builds;
    const Rarities *rarities;
    FeatureWeights weights[SHOWS_SETS];
} Scorer;

Scorer scorer_new(Scope *scope, const Pool *pool);

/* Whether the two may be compared at all. */
bool may_be_one(const Scorer *scorer, const Signature *base, const Signature *candidate);

/* What is kept of a pair's evidence from round to round: the part that no link can change. */
typedef struct {
    int score;
    uint8_t shows;
    bool is_corroborated, differ_in_digits, have_one_source, share_a_word;
} FixedEvidence;

/* Starts the evidence, with the features that no link can change. */
FixedEvidence score_fixed(const Scorer *scorer, const Signature *base, const Signature *candidate,
                          Evidence *evidence);
/* Adds the other features, the whole score and any objection. */
void score_changing(const Scorer *scorer, const Signature *base, const Signature *candidate,
                    FixedEvidence fixed, const Ballot *ballot, Evidence *evidence);

/* The kind of evidence that a link rests on, given the score that it needed. */
Match match_of_evidence(const Evidence *evidence, int needed);

#endif
