#include "gate/gate.h"

#include "gate/entries.h"
#include "gate/net.h"

bool gates_are_on(const Gates *gates)
{
    return gates->above.is_set || gates->entry_above.is_set || gates->below.is_set ||
           gates->thresholds;
}

static int64_t limit_or_most(Limit limit, int64_t base_total)
{
    return limit.is_set ? limit_of(limit, base_total) : INT64_MAX;
}

GateLimits gates_limits(const Gates *gates, const Strings *scenarios, const char *event,
                        int64_t base_total)
{
    const Limit *stated = thresholds_find(gates->thresholds, scenarios, event);
    if (stated && !stated->is_set)
        return (GateLimits){INT64_MAX, INT64_MAX};
    return (GateLimits){limit_or_most(stated ? *stated : gates->above, base_total),
                        limit_or_most(gates->entry_above, base_total)};
}

static void judge_costs(Scope *scope, const Gates *gates, Result *result)
{
    Allowance rise = allowance_of(scope, result->gate.above, result);
    Allowance fall = allowance_of(scope, gates->below, result);
    Allowance entry = allowance_of(scope, gates->entry_above, result);
    gate_judge_net(scope, rise, fall, entry, result);
    gate_judge_entries(scope, entry, result);
}

static const char *no_limit_words(Scope *scope, const Strings *scenarios, const Result *result)
{
    const char *name = scenarios->count ? *VEC_AT(*scenarios, scenarios->count - 1) : NULL;
    return string_format(
        scope,
        "no line of the thresholds gives %s a limit in %s; add one, with 'none' to waive it, or %s",
        name ? string_format(scope, "'%s'", name) : "this scenario", result->event,
        name ? "give --fail-above" : "name it with --scenario");
}

void gates_judge(Scope *scope, const Gates *gates, const Strings *scenarios, Result *result)
{
    Gate *gate = &result->gate;
    gate->allows_undecided = gates->allows_undecided;
    if (!(gate->is_on = gates_are_on(gates)))
        return;
    const Limit *stated = thresholds_find(gates->thresholds, scenarios, result->event);
    if (stated && !stated->is_set) {
        gate->is_on = false;
        VEC_PUSH(scope, result->warnings, "the thresholds waive this, so no gate judges it");
        return;
    }
    if (result->status == STATUS_MISSING && !gates->allows_missing)
        VEC_PUSH(
            scope, gate->reasons,
            "the scenario is missing from the candidate; if that is meant, give --allow-missing");
    if (result->status != STATUS_COMPARED)
        return;
    gate->above = stated ? *stated : gates->above;
    if (gates->thresholds && !gate->above.is_set)
        VEC_PUSH(scope, gate->reasons, no_limit_words(scope, scenarios, result));
    if (!gate->follows_clock)
        judge_costs(scope, gates, result);
    for (size_t i = 0; i < result->suspicions.count; i++)
        VEC_PUSH(scope, gate->reasons, result->suspicions.items[i]);
}
