#include "classify/gate.h"

#include <fnmatch.h>

#include "base/source.h"

enum { ENTRIES_NAMED = 3, ENTRIES_LISTED = 20 };

bool gates_are_on(const Gates *gates)
{
    return gates->above.is_set || gates->entry_above.is_set || gates->below.is_set ||
           gates->has_thresholds;
}

void gates_read_thresholds(Scope *scope, Gates *gates, const char *path)
{
    Scope *scratch = scope_child(scope);
    Source *source = source_open(scratch, path);
    size_t before = gates->thresholds.count;
    for (char *line; (line = source_line(source));) {
        line = string_trim(line);
        source_check_endings(source, line);
        if (!*line || *line == '#')
            continue;
        char *last = line + strlen(line);
        while (last > line && !char_is_blank(last[-1]))
            last--;
        Threshold threshold;
        if (last == line || !limit_parse(last, &threshold.limit))
            source_fail(source,
                        "cannot read '%.80s': write a glob and a limit, as in 'handshake_* 0.2%%'",
                        line);
        last[-1] = '\0';
        threshold.glob = string_copy(scope, string_trim(line));
        VEC_PUSH(scope, gates->thresholds, threshold);
    }
    if (gates->thresholds.count == before)
        source_fail(source, "the file has no thresholds; write lines such as '* 0.2%%'");
    gates->has_thresholds = true;
    scope_free(scratch);
}

static Limit limit_above(const Gates *gates, const Strings *scenarios)
{
    for (size_t i = gates->thresholds.count; i-- > 0;)
        for (size_t j = 0; j < scenarios->count; j++)
            if (fnmatch(gates->thresholds.items[i].glob, scenarios->items[j], 0) == 0)
                return gates->thresholds.items[i].limit;
    return gates->above;
}

static int64_t allowance(Scope *scope, Limit limit, const Result *result)
{
    if (limit.is_percent && !result->base_total.known)
        scope_fail_at(scope, result->inputs.items[0].path, 0,
                      "a limit of %s needs the base total, which this input does not state; give "
                      "it with --base-total N, or use a count",
                      LIMIT_TEXT(limit));
    return limit.is_set ? limit_of(limit, result->base_total.value) : INT64_MAX;
}

static const char *limit_words(Scope *scope, Limit limit, int64_t allowed)
{
    return limit.is_percent ? string_format(scope, "%s (%s)", LIMIT_TEXT(limit), COUNT(allowed))
                            : string_copy(scope, COUNT(allowed));
}

static void fail_net(Scope *scope, Result *result, const char *limit)
{
    int64_t judged = result_judged(result);
    Text text = {.scope = scope};
    text_addf(&text, judged > 0 ? "%s is above the limit of %s" : "%s is a fall of more than %s",
              SIGNED(judged), limit);
    size_t named = 0;
    for (size_t i = 0; i < result->entries.count && named < ENTRIES_NAMED; i++) {
        const Entry *entry = &result->entries.items[i];
        if (count_sign(entry->real) != count_sign(judged))
            continue;
        text_addf(&text, "%s%s %s", named++ ? ", " : ", most of all in ", entry->name,
                  SIGNED(entry->real));
        if (entry->culprit.library)
            text_addf(&text, " (for %s)", entry->culprit.function);
    }
    if (count_sign(result->totals.unlisted) == count_sign(judged))
        text_addf(&text, "; %s is in unlisted rows", SIGNED(result->totals.unlisted));
    VEC_PUSH(scope, result->gate.reasons, text.data);
}

static void judge_entries(Scope *scope, Limit limit, Result *result)
{
    int64_t allowed = allowance(scope, limit, result);
    size_t failed = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (entry->real > allowed && failed++ < ENTRIES_LISTED)
            VEC_PUSH(scope, result->gate.reasons,
                     string_format(scope, "%s is %s, above the limit of %s for one entry",
                                   entry->name, SIGNED(entry->real),
                                   limit_words(scope, limit, allowed)));
    }
    if (failed > ENTRIES_LISTED)
        VEC_PUSH(scope, result->gate.reasons,
                 string_format(scope, "so are %s more entries", COUNT(failed - ENTRIES_LISTED)));
}

void gates_judge(Scope *scope, const Gates *gates, const Strings *scenarios, Result *result)
{
    Gate *gate = &result->gate;
    if (!(gate->is_on = gates_are_on(gates)))
        return;
    if (result->status == STATUS_MISSING && !gates->allows_missing)
        VEC_PUSH(
            scope, gate->reasons,
            "the scenario is missing from the candidate; if that is meant, give --allow-missing");
    if (result->status != STATUS_COMPARED)
        return;
    gate->above = limit_above(gates, scenarios);
    if (gates->has_thresholds && !gate->above.is_set)
        VEC_PUSH(scope, result->warnings,
                 "no line of the thresholds matches this scenario, so its net change has no limit");
    int64_t rise = allowance(scope, gate->above, result);
    int64_t fall = allowance(scope, gates->below, result);
    if (result_judged(result) > rise)
        fail_net(scope, result, limit_words(scope, gate->above, rise));
    if (-result_judged(result) > fall)
        fail_net(scope, result, limit_words(scope, gates->below, fall));
    judge_entries(scope, gates->entry_above, result);
    for (size_t i = 0; i < result->suspicions.count; i++)
        VEC_PUSH(scope, gate->reasons, result->suspicions.items[i]);
}
