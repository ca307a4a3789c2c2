#include "history/drift.h"

#include <stdlib.h>

#include "findings/titles.h"
#include "report/events.h"
#include "report/limits.h"

enum { COMMITS_NAMED = 3 };

/* Returns where the step was kept, or NULL if it is not among the largest. */
static DriftStep *steps_add(DriftSteps *steps, const HistoryPlace *place, int64_t amount)
{
    steps->count++;
    size_t at = steps->kept;
    while (at && count_abs(steps->largest[at - 1].amount) < count_abs(amount))
        at--;
    if (at == DRIFT_COMMITS_KEPT)
        return NULL;
    steps->kept += steps->kept < DRIFT_COMMITS_KEPT;
    memmove(&steps->largest[at + 1], &steps->largest[at],
            (steps->kept - 1 - at) * sizeof(DriftStep));
    steps->largest[at] =
        (DriftStep){place->commit, place->skips_commits ? place->base_commit : NULL, amount, NULL};
    return &steps->largest[at];
}

static void keep_text(Scope *scope, const char **kept, const char *text)
{
    if (!*kept || !string_equal(*kept, text))
        *kept = string_copy(scope, text);
}

static void name_function(Drift *drift, DriftFunction *function, const char *key, const char *name,
                          const char *file)
{
    Slot *slot = table_put_string(&drift->by_key, key);
    function->namesake = slot->value;
    slot->value = function;
    function->key = slot->key;
    keep_text(drift->by_key.scope, &function->name, name);
    keep_text(drift->by_key.scope, &function->file, file);
}

static bool ran_in_base(const Entry *entry, const char *file)
{
    for (size_t i = 0; i < entry->rows.count; i++)
        if (entry->rows.items[i].cost[BASE].value && string_equal(entry->rows.items[i].file, file))
            return true;
    return string_equal(entry->file, file);
}

/* Takes the function that the entry was in the base out of the table, if it is there. Of several
 * with its name, one in the entry's own file goes first. */
static DriftFunction *take_function(Drift *drift, const Entry *entry)
{
    Slot *slot = table_get_string(&drift->by_key, entry->base_key ? entry->base_key : entry->key);
    if (!slot)
        return NULL;
    DriftFunction *first = slot->value;
    DriftFunction **best = NULL;
    for (DriftFunction **link = &first; *link; link = &(*link)->namesake)
        if (best ? string_equal((*link)->file, entry->file) : ran_in_base(entry, (*link)->file))
            best = link;
    DriftFunction *function = best ? *best : NULL;
    if (function)
        *best = function->namesake;
    slot->value = first;
    return function;
}

/* All leave their old names and files before any takes its new one, since names may be swapped or
 * passed on. A new function that later takes an old name starts from nothing. */
static void follow_renames(Scope *scratch, Drift *drift, const Result *result)
{
    DriftFunction **taken = NEW(scratch, DriftFunction *, result->entries.count);
    for (size_t i = 0; i < result->entries.count; i++)
        taken[i] = take_function(drift, &result->entries.items[i]);
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (taken[i])
            name_function(drift, taken[i], entry->key, entry->name, entry->file);
    }
}

static DriftFunction *function_of(Drift *drift, const Finding *finding)
{
    Scope *scope = drift->by_key.scope;
    const Slot *slot = table_put_string(&drift->by_key, finding->key);
    for (DriftFunction *function = slot->value; function; function = function->namesake)
        if (string_equal(function->file, finding->file))
            return function;
    DriftFunction *function = NEW(scope, DriftFunction, 1);
    function->first_key = finding->entry && entry_was_renamed(finding->entry)
                              ? string_copy(scope, finding->entry->base_key)
                              : slot->key;
    name_function(drift, function, finding->key, finding->name, finding->file);
    VEC_PUSH(scope, drift->functions, function);
    return function;
}

/* Findings with one key and file, such as instances of a generic, are one step of one function. */
static void add_findings(Scope *scratch, Drift *drift, const HistoryPlace *place,
                         const Result *result)
{
    Table seen = {.scope = scratch};
    VEC(DriftFunction *) changed = {0};
    int64_t *amounts = NEW(scratch, int64_t, result->findings.count);
    for (size_t i = 0; i < result->findings.count; i++) {
        DriftFunction *function = function_of(drift, &result->findings.items[i]);
        Slot *slot = table_put(&seen, &function, sizeof(DriftFunction *));
        if (!slot->number) {
            VEC_PUSH(scratch, changed, function);
            slot->number = changed.count;
        }
        int64_t *amount = &amounts[slot->number - 1];
        *amount = count_add_capped(*amount, result->findings.items[i].real);
    }
    for (size_t i = 0; i < changed.count; i++) {
        changed.items[i]->amount = count_add_capped(changed.items[i]->amount, amounts[i]);
        if (amounts[i])
            steps_add(&changed.items[i]->steps, place, amounts[i]);
    }
}

static Drift *drift_of(Drifts *drifts, const HistoryPlace *place, const Result *result)
{
    Scope *scope = drifts->by_track.scope;
    Slot *slot = history_slot(&drifts->by_track, place, result->event);
    if (!slot->value) {
        Drift *drift = slot->value = NEW(scope, Drift, 1);
        *drift = (Drift){.event = string_copy(scope, result->event),
                         .unit = string_copy(scope, event_unit(result)),
                         .first_commit = place->base_commit,
                         .first_total = result->base_total,
                         .by_key.scope = scope};
        VEC_PUSH(scope, drifts->list, drift);
        drifts->has_several_events |= !string_equal(drifts->list.items[0]->event, drift->event);
    }
    return slot->value;
}

Drift *drifts_add(Drifts *drifts, const HistoryPlace *place, const Result *result)
{
    Scope *scope = drifts->by_track.scope;
    Scope *scratch = scope_child(scope);
    Drift *drift = drift_of(drifts, place, result);
    int64_t judged = result_judged(result);
    if (!count_add(&drift->judged, judged) || !count_add(&drift->raw, result->totals.delta) ||
        !count_add(&drift->unlisted, result->totals.unlisted))
        scope_fail_at(scope, result->id, 0,
                      "the counts are too large: the drift overflows 64 bits");
    drift->stepwise = drift->judged;
    keep_text(scope, &drift->scenario, place->scenario);
    drift->last_commit = place->commit;
    drift->step_count++;
    DriftStep *step = judged ? steps_add(&drift->steps, place, judged) : NULL;
    const Finding *cause = step ? result_cause(result) : NULL;
    if (cause)
        step->cause = string_copy(scope, title_of(scratch, cause->key));
    follow_renames(scratch, drift, result);
    add_findings(scratch, drift, place, result);
    scope_free(scratch);
    return drift;
}

static void add_remarks(Scope *scope, const Drift *drift, const Strings *from, Strings *to)
{
    for (size_t i = 0; i < from->count; i++)
        VEC_PUSH(
            scope, *to,
            string_format(scope, "the drift since %s: %s", drift->first_commit, from->items[i]));
}

void drift_close(Scope *scope, Drift *drift, const Result *ends, Result *last)
{
    drift->judged = result_judged(ends);
    drift->unlisted = ends->totals.unlisted;
    const Finding *cause = result_cause(ends);
    int64_t rest = count_add_capped(drift->judged, -drift->stepwise);
    HistoryPlace all = {.commit = drift->last_commit, drift->first_commit, .skips_commits = true};
    DriftStep *step = rest ? steps_add(&drift->steps, &all, rest) : NULL;
    /* The cause of the whole is that of the rest only if the rest is most of it. */
    if (step && cause && count_abs(rest) > count_abs(drift->stepwise) && drift->judged)
        step->cause = string_copy(drift->by_key.scope, title_of(scope, cause->key));

    drift->verdict = result_gate_verdict(ends);
    if (!ends->gate.is_on)
        return;
    if (!last->gate.is_on)
        last->gate.doubts.count = 0;
    last->gate.is_on = true;
    add_remarks(scope, drift, &ends->gate.reasons, &last->gate.reasons);
    add_remarks(scope, drift, &ends->gate.doubts, &last->gate.doubts);
}

static double drift_share(const Drift *drift)
{
    return (double)drift->judged / (double)count_max(drift->first_total.value, 1);
}

static int drift_order(const void *left, const void *right)
{
    const Drift *a = *(Drift *const *)left;
    const Drift *b = *(Drift *const *)right;
    int order = ORDER(b->verdict, a->verdict);
    order = order ? order : ORDER(b->steps.count > 0, a->steps.count > 0);
    order = order ? order : ORDER(drift_share(b), drift_share(a));
    order = order ? order : strcmp(a->scenario, b->scenario);
    return order ? order : strcmp(a->event, b->event);
}

void drifts_rank(Drifts *drifts)
{
    VEC_SORT(drifts->list, drift_order);
}

static int function_order(const void *left, const void *right)
{
    const DriftFunction *a = *(DriftFunction *const *)left;
    const DriftFunction *b = *(DriftFunction *const *)right;
    int order = ORDER(count_abs(b->amount), count_abs(a->amount));
    order = order ? order : strcmp(a->key, b->key);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : strcmp(a->first_key, b->first_key);
}

static void choose_titles(Scope *scope, const DriftFunctions *functions)
{
    Title *titles = NEW(scope, Title, functions->count);
    for (size_t i = 0; i < functions->count; i++) {
        const DriftFunction *function = functions->items[i];
        titles[i] = (Title){function->name, function->key, function->file, NULL};
    }
    titles_choose(scope, titles, functions->count);
    for (size_t i = 0; i < functions->count; i++) {
        DriftFunction *function = functions->items[i];
        const char *was = title_of(scope, function->first_key);
        was = string_equal(was, title_of(scope, function->key)) ? function->first_key : was;
        function->title = string_equal(function->first_key, function->key)
                              ? titles[i].text
                              : string_format(scope, "%s, was %s", titles[i].text, was);
    }
}

DriftFunctions drift_functions(Scope *scope, const Drift *drift, int direction, size_t most,
                               bool folds, size_t *total)
{
    DriftFunctions chosen = {0};
    int64_t largest = 0;
    for (size_t i = 0; i < drift->functions.count; i++) {
        DriftFunction *function = drift->functions.items[i];
        largest = count_max(largest, count_abs(function->amount));
        if (count_sign(function->amount) == direction)
            VEC_PUSH(scope, chosen, function);
    }
    VEC_SORT(chosen, function_order);
    *total = chosen.count;
    chosen.count = chosen.count < most ? chosen.count : most;
    while (folds && chosen.count &&
           amount_is_crumb(chosen.items[chosen.count - 1]->amount, largest))
        chosen.count--;
    choose_titles(scope, &chosen);
    return chosen;
}

const char *drift_title(Scope *scope, const Drifts *drifts, const Drift *drift)
{
    if (!*drift->scenario)
        return drift->unit;
    return drifts->has_several_events ? string_format(scope, "%s, %s", drift->scenario, drift->unit)
                                      : drift->scenario;
}

const char *drift_span_words(Scope *scope, const Drift *drift)
{
    Text text = {.scope = scope};
    text_addf(&text, "%s %s from %s to %s, in %s step%s. The raw change is %s.",
              SIGNED(drift->judged), drift->unit, drift->first_commit, drift->last_commit,
              COUNT(drift->step_count), PLURAL(drift->step_count), SIGNED(drift->raw));
    if (drift->stepwise != drift->judged)
        text_addf(&text, " The steps, each with its own noise left out, add up to %s.",
                  SIGNED(drift->stepwise));
    if (drift->unlisted)
        text_addf(&text, " Of the drift, %s is in unlisted rows.", SIGNED(drift->unlisted));
    return text.data;
}

size_t drift_steps_shown(const DriftSteps *steps, bool shows_all)
{
    int64_t largest = count_abs(steps->largest[0].amount);
    size_t shown = 0;
    while (shown < steps->kept &&
           (shows_all || !amount_is_crumb(steps->largest[shown].amount, largest)))
        shown++;
    return shown;
}

const char *drift_step_words(Scope *scope, const DriftStep *step)
{
    return string_format(scope, "%s%s%s%s%s", step->since ? step->since : "",
                         step->since ? ".." : "", step->commit,
                         step->cause ? ", most of all in " : "", step->cause ? step->cause : "");
}

const char *drift_steps_words(Scope *scope, const DriftSteps *steps, bool shows_all)
{
    Text text = {.scope = scope};
    size_t shown = 0;
    for (; shown < drift_steps_shown(steps, shows_all) && (shows_all || shown < COMMITS_NAMED);
         shown++) {
        text_separate(&text, ", ");
        text_addf(&text, "%s in %s", SIGNED(steps->largest[shown].amount),
                  drift_step_words(scope, &steps->largest[shown]));
    }
    if (steps->count > shown)
        text_addf(&text, ", and %s more commit%s", COUNT(steps->count - shown),
                  PLURAL(steps->count - shown));
    return text_string(&text);
}
