#include "model/result.h"

int64_t result_judged(const Result *result)
{
    return result->totals.real + result->totals.unlisted;
}

Interval result_interval(const Result *result)
{
    int64_t judged = result_judged(result);
    return result->runs.has_interval ? result->runs.change : (Interval){judged, judged, 0};
}

int result_direction(const Result *result)
{
    Interval change = result_interval(result);
    return (change.low > 0) - (change.high < 0);
}

int64_t result_resolution(const Result *result)
{
    Interval change = result_interval(result);
    int64_t judged = result_judged(result);
    return count_max(count_add_capped(change.high, -judged), count_add_capped(judged, -change.low));
}

GateVerdict result_gate_verdict(const Result *result)
{
    const Gate *gate = &result->gate;
    if (gate->reasons.count)
        return GATE_FAILED;
    return !gate->is_on ? GATE_OFF : gate->doubts.count ? GATE_UNDECIDED : GATE_PASSED;
}

bool result_failed_gate(const Result *result)
{
    GateVerdict verdict = result_gate_verdict(result);
    return verdict == GATE_FAILED || (verdict == GATE_UNDECIDED && !result->gate.allows_undecided);
}

Strings result_gate_remarks(const Result *result)
{
    return result_gate_verdict(result) == GATE_UNDECIDED ? result->gate.doubts
                                                         : result->gate.reasons;
}

const Cluster *result_leading_cluster(const Result *result)
{
    int direction = result_judged(result) < 0 ? -1 : 1;
    for (size_t i = 0; i < result->clusters.count; i++)
        if (count_sign(result->clusters.items[i].real) == direction)
            return &result->clusters.items[i];
    return NULL;
}

const Finding *result_cause(const Result *result)
{
    const Cluster *leading = result_leading_cluster(result);
    return leading ? leading->lead : NULL;
}

bool result_needs_runs(const Result *result)
{
    enum { USUAL_SHARE = 400 };
    if (result->gate.is_on)
        return result->runs.wanted && result_gate_verdict(result) == GATE_UNDECIDED;
    return result_resolution(result) > result->base_total.value / USUAL_SHARE;
}

Strings result_other_warnings(Scope *scope, const Result *result)
{
    Strings others = {0};
    Strings remarks = result_gate_remarks(result);
    for (size_t i = 0; i < result->warnings.count; i++)
        if (!strings_have(&remarks, result->warnings.items[i]))
            VEC_PUSH(scope, others, result->warnings.items[i]);
    return others;
}

const char *direction_word(int64_t judged)
{
    return judged > 0 ? "slower" : judged < 0 ? "faster" : "unchanged";
}

const char *gate_verdict_word(GateVerdict verdict)
{
    static const char *const words[] = {"none set", "passed", "undecided", "failed"};
    return words[verdict];
}

const char *status_word(Status status)
{
    static const char *const words[] = {"compared", "new", "missing", "error"};
    return words[status];
}
