/* What each feature is worth. scripts/fit writes the weights, into data/weights.inc. */
#ifndef SYMSIFT_MODEL_WEIGHTS_H
#define SYMSIFT_MODEL_WEIGHTS_H

#include "model/evidence.h"

/* The part of the score that comes from the features from `first` up to, but not including, `end`.
 */
int evidence_points(const Evidence *evidence, Feature first, Feature end);

#endif
