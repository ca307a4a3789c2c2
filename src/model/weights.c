#include "model/weights.h"

/* scripts/fit builds with other files, to score weights that were fitted without a project. */
#ifndef WEIGHTS_FILE
#define WEIGHTS_FILE "../../data/weights.inc"
#endif

/* In hundredths of a bit, by what the input shows. */
static const int16_t weights[FEATURES][SHOWS_SETS] = {
#include WEIGHTS_FILE
};

FeatureWeights feature_weights(unsigned shows)
{
    FeatureWeights column = {{0}};
    for (Feature feature = 0; feature < FEATURES; feature++)
        column.of[feature] = weights[feature][shows];
    return column;
}

int evidence_points(const Evidence *evidence, Feature first, Feature end)
{
    int points = 0;
    for (Feature feature = first; feature < end; feature++)
        points += weights[feature][evidence->shows] * evidence->values[feature];
    return points;
}
