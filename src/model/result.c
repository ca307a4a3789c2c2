#include "model/result.h"

int64_t result_judged(const Result *result)
{
    return result->totals.real + result->totals.unlisted;
}

bool result_failed_gate(const Result *result)
{
    return result->gate.reasons.count > 0;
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
