#include "model/result.h"

int64_t result_judged(const Result *result)
{
    return result->totals.real + result->totals.unlisted;
}

bool result_failed_gate(const Result *result)
{
    return result->gate.reasons.count > 0;
}

const Finding *result_cause(const Result *result)
{
    int direction = result_judged(result) < 0 ? -1 : 1;
    for (size_t i = 0; i < result->findings.count; i++)
        if (count_sign(result->findings.items[i].real) == direction)
            return &result->findings.items[i];
    return NULL;
}

bool result_needs_runs(const Result *result)
{
    enum { USUAL_SHARE = 400 };
    const MaybeCount *finest = &result->gate.finest;
    return result->runs.resolution >
           (finest->known ? finest->value : result->base_total.value / USUAL_SHARE);
}

Strings result_other_warnings(Scope *scope, const Result *result)
{
    Strings others = {0};
    for (size_t i = 0; i < result->warnings.count; i++)
        if (!strings_have(&result->gate.reasons, result->warnings.items[i]))
            VEC_PUSH(scope, others, result->warnings.items[i]);
    return others;
}

const char *direction_word(int64_t judged)
{
    return judged > 0 ? "slower" : judged < 0 ? "faster" : "unchanged";
}

const char *status_word(Status status)
{
    static const char *const words[] = {"compared", "new", "missing", "error"};
    return words[status];
}
