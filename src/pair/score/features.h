/* Each of these compares one aspect of two portraits, and sets its features in the evidence. */
#ifndef SYMSIFT_PAIR_SCORE_FEATURES_H
#define SYMSIFT_PAIR_SCORE_FEATURES_H

#include "pair/score/bits.h"
#include "pair/score/signature.h"

void features_of_names(const NamePortrait *a, const NamePortrait *b, Evidence *evidence);
void features_of_costs(const Chance *chance, const Portrait *a, const Portrait *b,
                       Evidence *evidence);
void features_of_source(const Chance *chance, const Portrait *a, const Portrait *b,
                        Evidence *evidence);
void features_of_neighbours(const Portrait *base, const Portrait *candidate, Evidence *evidence);

#endif
