/* How a comparison came out: in one word, and in a sentence. */
#ifndef SYMSIFT_REPORT_VERDICT_H
#define SYMSIFT_REPORT_VERDICT_H

#include "model/result.h"

/* Worst first. With a gate on, only a result that failed it is slower. */
typedef enum {
    VERDICT_ERROR,
    VERDICT_FAILED,
    VERDICT_SLOWER,
    VERDICT_UNDECIDED,
    VERDICT_MISSING,
    VERDICT_NEW,
    VERDICT_PASSED,
    VERDICT_UNCLEAR, /* With no gate: the runs cannot tell a rise from a fall. */
    VERDICT_FASTER,
    VERDICT_NEGLIGIBLE,
    VERDICT_UNCHANGED,
    VERDICTS,
} Verdict;

/* Of the first event's result: the worst of all its events. */
Verdict verdict_of(const Result *result);
/* The place in the list of the first event that came out so. */
size_t verdict_event(const Result *result);
const char *verdict_words(Verdict verdict);
/* "2 slower, 1 missing", from the counts of the verdicts before `end`. */
const char *verdicts_text(Scope *scope, const size_t counts[VERDICTS], Verdict end);
/* "2 of 9 scenarios failed the gate." */
const char *suite_gate_words(Scope *scope, const Results *results);
/* What a search finds a row by, since a rise that failed its gate is called only "slower". */
static inline const char *gate_keyword(GateVerdict verdict)
{
    return verdict == GATE_OFF ? "" : gate_verdict_word(verdict);
}
/* The results, worst first, with the counts of their verdicts. */
Results results_ranked(Scope *scope, const Results *results, size_t counts[VERDICTS]);

/* Under 0.01% of the base total, if that is known. */
bool amount_is_negligible(const Result *result, int64_t amount);
/* The rest of these are for one event. */
Verdict verdict_in_event(const Result *result);
/* Both ends of the judged change are negligible. */
bool change_is_negligible(const Result *result);
/* "SLOWER by 827,000 instructions, +9.4%. The raw change is +829,113." */
const char *verdict_sentence(Scope *scope, const Result *result);
/* Its two parts: the first sentence, without its full stop, and the rest. */
const char *verdict_headline(Scope *scope, const Result *result);
const char *verdict_context(Scope *scope, const Result *result);
/* What that sentence has not said of the runs; may be "". */
const char *verdict_runs(Scope *scope, const Result *result);
/* "passed; the limit is 1%" */
const char *gate_words(Scope *scope, const Result *result);
/* "+213,200 (+0.21%)" */
const char *change_words(Scope *scope, const Result *result, int64_t change);
/* The interval, the number of runs, and whether more are needed; "" without --runs. */
const char *runs_sentence(Scope *scope, const Result *result);
/* The same in a few words, for a row of a table. */
const char *runs_words(Scope *scope, const Result *result);

#endif
