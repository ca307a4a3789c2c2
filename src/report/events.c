#include "report/events.h"

#include "base/table.h"

const char *event_unit(const Result *result)
{
    static const char *const units[][2] = {{"Ir", "instructions"},
                                           {"Allocations", "allocations"},
                                           {"AllocatedBytes", "allocated bytes"},
                                           {"PeakBytes", "peak bytes"}};
    for (size_t i = 0; i < LENGTH_OF(units); i++)
        if (!result->event || string_equal(result->event, units[i][0]))
            return units[i][1];
    return result->event;
}

GateVerdict events_gate_verdict(const Result *result)
{
    GateVerdict worst = GATE_OFF;
    FOR_EACH_EVENT (event, result)
        worst = result_gate_verdict(event) > worst ? result_gate_verdict(event) : worst;
    return worst;
}

bool events_need_runs(const Result *result)
{
    FOR_EACH_EVENT (event, result)
        if (result_needs_runs(event))
            return true;
    return false;
}

const Result *event_at(const Result *result, size_t place)
{
    return place <= result->later_events ? &result[place] : NULL;
}

static Strings gate_reasons_of(Scope *scope, const Result *result)
{
    (void)scope;
    return result->gate.reasons;
}

static Strings gate_doubts_of(Scope *scope, const Result *result)
{
    (void)scope;
    return result_gate_verdict(result) == GATE_UNDECIDED ? result->gate.doubts : (Strings){0};
}

static Strings merge_remarks(Scope *scope, const Result *result,
                             Strings (*remarks_of)(Scope *, const Result *))
{
    if (!result->later_events)
        return remarks_of(scope, result);
    Table uses = {.scope = scope};
    FOR_EACH_EVENT (event, result) {
        Strings remarks = remarks_of(scope, event);
        for (size_t i = 0; i < remarks.count; i++)
            table_put_string(&uses, remarks.items[i])->number++;
    }
    Strings merged = {0};
    FOR_EACH_EVENT (event, result) {
        Strings remarks = remarks_of(scope, event);
        for (size_t i = 0; i < remarks.count; i++) {
            if (table_put_string(&uses, remarks.items[i])->number <= result->later_events)
                VEC_PUSH(scope, merged,
                         string_format(scope, "%s: %s", event->event, remarks.items[i]));
            else if (event == result)
                VEC_PUSH(scope, merged, remarks.items[i]);
        }
    }
    return merged;
}

Strings events_gate_reasons(Scope *scope, const Result *result)
{
    return merge_remarks(scope, result, gate_reasons_of);
}

Strings events_gate_doubts(Scope *scope, const Result *result)
{
    return merge_remarks(scope, result, gate_doubts_of);
}

Strings events_warnings(Scope *scope, const Result *result)
{
    return merge_remarks(scope, result, result_other_warnings);
}
