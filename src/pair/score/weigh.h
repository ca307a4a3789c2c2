/* Describes and scores one pair of functions. */
#ifndef SYMSIFT_PAIR_SCORE_WEIGH_H
#define SYMSIFT_PAIR_SCORE_WEIGH_H

#include "pair/score/votes.h"

typedef struct {
    const Builds *builds;
    const Chance *chance;
} Scales;

/* Whether the two may be compared at all. */
bool may_be_one(const Scales *scales, const Portrait *base, const Portrait *candidate);

/* What is kept of a pair's evidence from round to round: the part that no link can change. */
typedef struct {
    int score;
    uint8_t shows;
    bool is_corroborated, differ_in_digits, have_one_source, share_a_word;
} FixedEvidence;

/* Starts the evidence, with the features that no link can change. */
FixedEvidence weigh_fixed(const Scales *scales, const Portrait *base, const Portrait *candidate,
                          Evidence *evidence);
/* Adds the other features, the whole score and any objection. */
void weigh_changing(const Portrait *base, const Portrait *candidate, FixedEvidence fixed,
                    const Ballot *ballot, Evidence *evidence);

/* The kind of evidence that a link rests on, given the score that it needed. */
Match match_of_evidence(const Evidence *evidence, int needed);

#endif
