/* How each comparison of a suite or a batch came out, in one word. */
#ifndef SYMSIFT_REPORT_VERDICT_H
#define SYMSIFT_REPORT_VERDICT_H

#include "model/result.h"

/* Worst first. With a gate on, only a result that failed it is slower. */
typedef enum {
    VERDICT_ERROR,
    VERDICT_FAILED,
    VERDICT_SLOWER,
    VERDICT_MISSING,
    VERDICT_NEW,
    VERDICT_PASSED,
    VERDICT_FASTER,
    VERDICT_UNCHANGED,
    VERDICTS,
} Verdict;

Verdict verdict_of(const Result *result);
const char *verdict_words(Verdict verdict);
/* "2 slower, 1 missing", from the counts of the verdicts before `end`. */
const char *verdicts_text(Scope *scope, const size_t counts[VERDICTS], Verdict end);
/* The results, worst first, with the counts of their verdicts. */
Results results_ranked(Scope *scope, const Results *results, size_t counts[VERDICTS]);

#endif
