#include "gate/allowance.h"

Allowance allowance_of(Scope *scope, Limit limit, const Result *result)
{
    if (limit.is_percent && !result->base_total.known)
        scope_fail_at(scope, result->inputs.items[0].path, 0,
                      "a limit of %s needs the base total, which this input does not state; give "
                      "it with --base-total N, or use a count",
                      LIMIT_TEXT(limit));
    return (Allowance){limit, limit.is_set ? limit_of(limit, result->base_total.value) : INT64_MAX};
}

const char *allowance_words(Scope *scope, Allowance allowance)
{
    return allowance.limit.is_percent ? string_format(scope, "%s (%s)", LIMIT_TEXT(allowance.limit),
                                                      COUNT(allowance.count))
                                      : string_copy(scope, COUNT(allowance.count));
}
