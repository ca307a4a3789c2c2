#include "classify/gate.h"

#include "names/name.h"

enum { FINDINGS_NAMED = 3, ENTRIES_LISTED = 20, LEAST_SHARE_NAMED = 100 };

/* A limit, and the count that it comes to in one result. */
typedef struct {
    Limit limit;
    int64_t count;
} Allowance;

bool gates_are_on(const Gates *gates)
{
    return gates->above.is_set || gates->entry_above.is_set || gates->below.is_set ||
           gates->thresholds;
}

static Allowance allowance_of(Scope *scope, Limit limit, const Result *result)
{
    if (limit.is_percent && !result->base_total.known)
        scope_fail_at(scope, result->inputs.items[0].path, 0,
                      "a limit of %s needs the base total, which this input does not state; give "
                      "it with --base-total N, or use a count",
                      LIMIT_TEXT(limit));
    return (Allowance){limit, limit.is_set ? limit_of(limit, result->base_total.value) : INT64_MAX};
}

static const char *allowance_words(Scope *scope, Allowance allowance)
{
    return allowance.limit.is_percent ? string_format(scope, "%s (%s)", LIMIT_TEXT(allowance.limit),
                                                      COUNT(allowance.count))
                                      : string_copy(scope, COUNT(allowance.count));
}

static void fail_net(Scope *scope, Result *result, Allowance allowance)
{
    int64_t judged = result_judged(result);
    Text text = {.scope = scope};
    text_addf(&text, judged > 0 ? "%s is above the limit of %s" : "%s is a fall of more than %s",
              SIGNED(judged), allowance_words(scope, allowance));
    size_t named = 0;
    int64_t least = 1;
    for (size_t i = 0; i < result->findings.count && named < FINDINGS_NAMED; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->real * count_sign(judged) < least)
            continue;
        least = count_max(least, count_abs(finding->real) / LEAST_SHARE_NAMED);
        text_addf(&text, "%s%s %s", named++ ? ", " : ", most of all in ",
                  name_short(scope, finding->key), SIGNED(finding->real));
    }
    if (count_sign(result->totals.unlisted) == count_sign(judged))
        text_addf(&text, "; %s is in unlisted rows", SIGNED(result->totals.unlisted));
    VEC_PUSH(scope, result->gate.reasons, text.data);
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

static int64_t learned_noise(const Result *result)
{
    int64_t sum = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++)
            if (string_equal(entry->excuses.items[j].kind, "learned"))
                sum = count_add_capped(sum, entry->excuses.items[j].amount);
    }
    return sum;
}

/* A gate that is finer than the noise passes regressions that it seems to rule out. */
static void warn_if_too_fine(Scope *scope, Allowance finest, Result *result)
{
    int64_t learned = learned_noise(result);
    if (count_abs(learned) > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "learned rules excused %s, more than the limit of %s, so these runs "
                               "cannot resolve that limit; compare several runs a side with --runs",
                               SIGNED(learned), allowance_words(scope, finest)));
    if (result->totals.presumed > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "%s was presumed to be noise, more than the limit of %s, so one run "
                               "a side cannot resolve that limit; compare several with --runs, or "
                               "lower --presume",
                               SIGNED(result->totals.presumed), allowance_words(scope, finest)));
    result->gate.finest = (MaybeCount){finest.count, finest.limit.is_set};
    if (result->runs.resolution > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "these runs cannot resolve the limit of %s: a regression of up to "
                               "%s could hide in what varied; record more runs, or raise the limit",
                               allowance_words(scope, finest), COUNT(result->runs.resolution)));
}

static void judge_costs(Scope *scope, const Gates *gates, Result *result)
{
    Allowance rise = allowance_of(scope, result->gate.above, result);
    Allowance fall = allowance_of(scope, gates->below, result);
    Allowance entry = allowance_of(scope, gates->entry_above, result);
    result->gate.is_over = result_judged(result) > rise.count;
    if (result->gate.is_over)
        fail_net(scope, result, rise);
    if (-result_judged(result) > fall.count)
        fail_net(scope, result, fall);
    judge_entries(scope, entry, result);
    warn_if_too_fine(scope, rise.count <= entry.count ? rise : entry, result);
}

void gates_judge(Scope *scope, const Gates *gates, const Strings *scenarios, Result *result)
{
    Gate *gate = &result->gate;
    if (!(gate->is_on = gates_are_on(gates)))
        return;
    Limit stated = gates->thresholds ? thresholds_limit(gates->thresholds, scenarios, result->event)
                                     : (Limit){0};
    if (result->status == STATUS_MISSING && !gates->allows_missing)
        VEC_PUSH(
            scope, gate->reasons,
            "the scenario is missing from the candidate; if that is meant, give --allow-missing");
    if (result->status != STATUS_COMPARED)
        return;
    gate->above = stated.is_set ? stated : gates->above;
    if (gates->thresholds && !gate->above.is_set)
        VEC_PUSH(scope, result->warnings,
                 "no line of the thresholds matches this scenario, so its net change has no limit");
    judge_costs(scope, gates, result);
    for (size_t i = 0; i < result->suspicions.count; i++)
        VEC_PUSH(scope, gate->reasons, result->suspicions.items[i]);
}
