#include "report/verdict.h"

#include <stdlib.h>

Verdict verdict_of(const Result *result)
{
    int64_t judged = result_judged(result);
    if (result->status != STATUS_COMPARED)
        return result->status == STATUS_ERROR ? VERDICT_ERROR
               : result->status == STATUS_NEW ? VERDICT_NEW
                                              : VERDICT_MISSING;
    if (result_failed_gate(result))
        return judged > 0 && !result->suspicions.count ? VERDICT_SLOWER : VERDICT_FAILED;
    if (result->gate.is_on)
        return VERDICT_PASSED;
    return judged > 0 ? VERDICT_SLOWER : judged < 0 ? VERDICT_FASTER : VERDICT_UNCHANGED;
}

const char *verdict_words(Verdict verdict)
{
    static const char *const words[] = {"unreadable", "failed",        "slower", "missing",
                                        "new",        "within limits", "faster", "unchanged"};
    return words[verdict];
}

const char *verdicts_text(Scope *scope, const size_t counts[VERDICTS], Verdict end)
{
    Text text = {.scope = scope};
    for (Verdict verdict = 0; verdict < end; verdict++) {
        if (counts[verdict]) {
            text_separate(&text, ", ");
            text_addf(&text, "%s %s", COUNT(counts[verdict]), verdict_words(verdict));
        }
    }
    return text_string(&text);
}

static int result_order(const void *left, const void *right)
{
    const Result *a = *(const Result *const *)left;
    const Result *b = *(const Result *const *)right;
    if (verdict_of(a) != verdict_of(b))
        return ORDER(verdict_of(a), verdict_of(b));
    if (count_abs(result_judged(a)) != count_abs(result_judged(b)))
        return ORDER(count_abs(result_judged(b)), count_abs(result_judged(a)));
    return strcmp(a->id, b->id);
}

Results results_ranked(Scope *scope, const Results *results, size_t counts[VERDICTS])
{
    Results ranked = {0};
    memset(counts, 0, VERDICTS * sizeof *counts);
    for (size_t i = 0; i < results->count; i++) {
        counts[verdict_of(results->items[i])]++;
        VEC_PUSH(scope, ranked, results->items[i]);
    }
    VEC_SORT(ranked, result_order);
    return ranked;
}
