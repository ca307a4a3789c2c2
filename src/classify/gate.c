#include "classify/gate.h"

#include "classify/gate_net.h"
#include "names/name.h"

enum { ENTRIES_LISTED = 20 };

bool gates_are_on(const Gates *gates)
{
    return gates->above.is_set || gates->entry_above.is_set || gates->below.is_set ||
           gates->thresholds;
}

/* A library's entry is named after the function that asked for its work, as in the report. */
static const char *entry_words(Scope *scope, const Entry *entry)
{
    const char *name = name_short(scope, entry->key);
    return entry->culprit.library ? string_format(scope, "%s's use of %s",
                                                  name_short(scope, entry->culprit.function), name)
                                  : name;
}

static void judge_entries(Scope *scope, Allowance allowance, Result *result)
{
    Strings *reasons = &result->gate.reasons;
    const char *limit = allowance_words(scope, allowance);
    size_t failed = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (entry->real > allowance.count && failed++ < ENTRIES_LISTED)
            VEC_PUSH(scope, *reasons,
                     string_format(scope, "%s is %s, above the limit of %s for one entry",
                                   entry_words(scope, entry), SIGNED(entry->real), limit));
    }
    if (failed > ENTRIES_LISTED)
        VEC_PUSH(scope, *reasons,
                 string_format(scope, "so are %s more entries", COUNT(failed - ENTRIES_LISTED)));
    if (result->totals.unlisted > allowance.count)
        VEC_PUSH(scope, *reasons,
                 string_format(scope,
                               "%s is in unlisted rows, above the limit of %s for one entry; give "
                               "the profiles, or a report of every row",
                               SIGNED(result->totals.unlisted), limit));
}

/* A gate that is finer than the noise passes regressions that it seems to rule out. */
static void warn_if_too_fine(Scope *scope, Allowance finest, Result *result)
{
    if (result->totals.presumed > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "%s was presumed to be noise, more than the limit of %s, so one run "
                               "a side cannot resolve that limit; compare several with --runs, or "
                               "lower --presume",
                               SIGNED(result->totals.presumed), allowance_words(scope, finest)));
}

static void judge_costs(Scope *scope, const Gates *gates, Result *result)
{
    Allowance rise = allowance_of(scope, result->gate.above, result);
    Allowance fall = allowance_of(scope, gates->below, result);
    Allowance entry = allowance_of(scope, gates->entry_above, result);
    gate_judge_net(scope, rise, fall, entry, result);
    judge_entries(scope, entry, result);
    warn_if_too_fine(scope, rise.count <= entry.count ? rise : entry, result);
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
    judge_costs(scope, gates, result);
    for (size_t i = 0; i < result->suspicions.count; i++)
        VEC_PUSH(scope, gate->reasons, result->suspicions.items[i]);
}
