/* What each feature is worth. scripts/fit writes the weights, into data/weights.inc. */
#ifndef SYMSIFT_MODEL_WEIGHTS_H
#define SYMSIFT_MODEL_WEIGHTS_H

#include "model/evidence.h"

/* The part of the score that comes from the features from `first` up to, but not including, `end`.
 */
int evidence_points(const Evidence *evidence, Feature first, Feature end);

/* Those for one set of SHOWS_ flags, in a row like the values, for when many pairs are scored. */
typedef struct {
    int16_t of[FEATURE_ROOM];
} FeatureWeights;

FeatureWeights feature_weights(unsigned shows);

/* The points of all the features. */
static inline int evidence_score(const Evidence *evidence, const FeatureWeights *weights)
{
    int points = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < FEATURE_ROOM; i++)
        points += weights->of[i] * evidence->values[i];
    return points;
}

#endif
