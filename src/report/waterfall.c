#include "report/waterfall.h"

#include "report/causes.h"

Waterfall waterfall_of(Scope *scope, const Result *result)
{
    Waterfall steps = {0};
    Causes causes = causes_of(scope, result);
    if (!causes.count)
        return steps;
    int64_t level = result->totals.delta;
    VEC_PUSH(scope, steps, (WaterfallStep){"Raw change", level, 0, level});
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &causes.items[i];
        int64_t next = count_add_capped(level, -cause->amount);
        const char *title = string_format(scope, "less noise: %s", cause->title);
        VEC_PUSH(scope, steps, (WaterfallStep){title, cause->amount, level, next});
        level = next;
    }
    int64_t judged = result_judged(result);
    const char *title = result->totals.unlisted ? "Real and unlisted change" : "Real change";
    VEC_PUSH(scope, steps, (WaterfallStep){title, judged, 0, judged});
    return steps;
}
