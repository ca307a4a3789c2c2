/* The arithmetic of features, all in units of FEATURE_ONE. */
#ifndef SYMSIFT_PAIR_SCORE_BITS_H
#define SYMSIFT_PAIR_SCORE_BITS_H

#include "base/count.h"
#include "model/evidence.h"

/* The logarithm to base 2, within a hundredth; 0 for numbers below 1. */
static inline int bits_of(int64_t number)
{
    if (number <= 1)
        return 0;
    int whole = 63 - __builtin_clzll((uint64_t)number);
    /* What follows the leading bit, in 256ths. A parabola bends it onto the curve. */
    int rest = (int)(((uint64_t)number << (63 - whole)) >> 55) - 256;
    return whole * FEATURE_ONE + (rest + rest * (256 - rest) * 88 / 65536) * FEATURE_ONE / 256;
}

/* log2(1 + amount). The things that two functions share go together, so each adds less. */
static inline int bits_damped(int64_t amount)
{
    return bits_of(FEATURE_ONE + amount) - bits_of(FEATURE_ONE);
}

/* How many times one number must be doubled to reach the other, up to four. */
static inline int bits_apart(int64_t a, int64_t b)
{
    return (int)count_min(count_abs(bits_of(a) - bits_of(b)), 4L * FEATURE_ONE);
}

static inline int share_of(int64_t part, int64_t whole)
{
    return whole > 0 ? (int)(FEATURE_ONE * part / whole) : 0;
}

static inline void evidence_set(Evidence *evidence, Feature feature, int value)
{
    evidence->values[feature] = (int16_t)value;
}

static inline void evidence_flag(Evidence *evidence, Feature feature, bool holds)
{
    evidence->values[feature] = holds ? FEATURE_ONE : 0;
}

#endif
