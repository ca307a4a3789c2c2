/* The steps from a result's raw change, through each cause of noise, to the figure in its verdict.
 */
#ifndef SYMSIFT_REPORT_WATERFALL_H
#define SYMSIFT_REPORT_WATERFALL_H

#include "model/result.h"

typedef struct {
    const char *title;
    int64_t amount; /* Noise has the sign that it has everywhere else, though it is taken away. */
    int64_t from, to;
} WaterfallStep;

typedef VEC(WaterfallStep) Waterfall;

/* Empty if there is no noise. */
Waterfall waterfall_of(Scope *scope, const Result *result);

#endif
