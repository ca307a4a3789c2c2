#include "render/standing.h"

#include <stdlib.h>

Standing standing_of(const Result *result)
{
    int64_t judged = result_judged(result);
    if (result->status != STATUS_COMPARED)
        return result->status == STATUS_ERROR ? STANDING_ERROR
               : result->status == STATUS_NEW ? STANDING_NEW
                                              : STANDING_MISSING;
    if (result_failed_gate(result))
        return judged > 0 && !result->suspicions.count ? STANDING_SLOWER : STANDING_FAILED;
    if (result->gate.is_on)
        return STANDING_PASSED;
    return judged > 0 ? STANDING_SLOWER : judged < 0 ? STANDING_FASTER : STANDING_UNCHANGED;
}

const char *standing_words(Standing standing)
{
    static const char *const words[] = {"unreadable", "failed",        "slower", "missing",
                                        "new",        "within limits", "faster", "unchanged"};
    return words[standing];
}

const char *standings_text(Scope *scope, const size_t counts[STANDINGS], Standing end)
{
    Text text = {.scope = scope};
    for (Standing standing = 0; standing < end; standing++) {
        if (counts[standing]) {
            text_separate(&text, ", ");
            text_addf(&text, "%s %s", COUNT(counts[standing]), standing_words(standing));
        }
    }
    return text_string(&text);
}

static int result_order(const void *left, const void *right)
{
    const Result *a = *(const Result *const *)left;
    const Result *b = *(const Result *const *)right;
    if (standing_of(a) != standing_of(b))
        return ORDER(standing_of(a), standing_of(b));
    if (count_abs(result_judged(a)) != count_abs(result_judged(b)))
        return ORDER(count_abs(result_judged(b)), count_abs(result_judged(a)));
    return strcmp(a->id, b->id);
}

Results results_ranked(Scope *scope, const Results *results, size_t counts[STANDINGS])
{
    Results ranked = {0};
    memset(counts, 0, STANDINGS * sizeof *counts);
    for (size_t i = 0; i < results->count; i++) {
        counts[standing_of(results->items[i])]++;
        VEC_PUSH(scope, ranked, results->items[i]);
    }
    VEC_SORT(ranked, result_order);
    return ranked;
}
