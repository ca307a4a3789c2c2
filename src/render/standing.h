/* How each comparison of a suite or a batch came out, in one word. */
#ifndef SYMSIFT_RENDER_STANDING_H
#define SYMSIFT_RENDER_STANDING_H

#include "model/entry.h"

/* Worst first. With a gate on, only a result that failed it is slower. */
typedef enum {
    STANDING_ERROR,
    STANDING_FAILED,
    STANDING_SLOWER,
    STANDING_MISSING,
    STANDING_NEW,
    STANDING_PASSED,
    STANDING_FASTER,
    STANDING_UNCHANGED,
    STANDINGS,
} Standing;

Standing standing_of(const Result *result);
const char *standing_words(Standing standing);
/* "2 slower, 1 missing", from the counts of the standings before `end`. */
const char *standings_text(Scope *scope, const size_t counts[STANDINGS], Standing end);
/* The results, worst first, with the counts of their standings. */
Results results_ranked(Scope *scope, const Results *results, size_t counts[STANDINGS]);

#endif
