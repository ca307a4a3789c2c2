#include "report/verdict.h"

#include <stdlib.h>

#include "report/events.h"

enum { NEGLIGIBLE_SHARE = 10000 };

bool amount_is_negligible(const Result *result, int64_t amount)
{
    return result->base_total.value > 0 &&
           count_abs(amount) <= (result->base_total.value - 1) / NEGLIGIBLE_SHARE;
}

Verdict verdict_in_event(const Result *result)
{
    int64_t judged = result_judged(result);
    if (result->status != STATUS_COMPARED)
        return result->status == STATUS_ERROR ? VERDICT_ERROR
               : result->status == STATUS_NEW ? VERDICT_NEW
                                              : VERDICT_MISSING;
    if (result_gate_verdict(result) == GATE_UNDECIDED)
        return VERDICT_UNDECIDED;
    if (result_failed_gate(result))
        return judged > 0 && !result->suspicions.count ? VERDICT_SLOWER : VERDICT_FAILED;
    if (result->gate.is_on)
        return VERDICT_PASSED;
    if (judged && amount_is_negligible(result, judged))
        return VERDICT_NEGLIGIBLE;
    return judged > 0 ? VERDICT_SLOWER : judged < 0 ? VERDICT_FASTER : VERDICT_UNCHANGED;
}

Verdict verdict_of(const Result *result)
{
    Verdict worst = VERDICTS;
    for (; result; result = result->next_event)
        worst = verdict_in_event(result) < worst ? verdict_in_event(result) : worst;
    return worst;
}

size_t verdict_event(const Result *result)
{
    size_t place = 0;
    for (Verdict worst = verdict_of(result); result && verdict_in_event(result) != worst; place++)
        result = result->next_event;
    return place;
}

const char *verdict_words(Verdict verdict)
{
    static const char *const words[] = {"unreadable", "failed",   "slower",        "undecided",
                                        "missing",    "new",      "within limits", "faster",
                                        "negligible", "unchanged"};
    return words[verdict];
}

const char *verdicts_text(Scope *scope, const size_t counts[VERDICTS], Verdict end)
{
    Text text = {.scope = scope};
    for (Verdict verdict = 0; verdict < end; verdict++) {
        if (counts[verdict]) {
            text_separate(&text, ", ");
            text_addf(&text, "%s %s", COUNT(counts[verdict]), verdict_words(verdict));
        }
    }
    return text_string(&text);
}

const char *suite_gate_words(Scope *scope, const Results *results)
{
    size_t failed = 0;
    bool is_on = false;
    for (size_t i = 0; i < results->count; i++) {
        bool has_failed = false;
        for (const Result *event = results->items[i]; event; event = event->next_event) {
            has_failed |= result_failed_gate(event);
            is_on |= event->gate.is_on;
        }
        failed += has_failed;
    }
    if (!failed && !is_on)
        return "No gate was set.";
    return string_format(scope, "%s of %s scenario%s failed the gate.", COUNT(failed),
                         COUNT(results->count), PLURAL(results->count));
}

static int result_order(const void *left, const void *right)
{
    const Result *a = *(const Result *const *)left;
    const Result *b = *(const Result *const *)right;
    if (verdict_of(a) != verdict_of(b))
        return ORDER(verdict_of(a), verdict_of(b));
    if (count_abs(result_judged(a)) != count_abs(result_judged(b)))
        return ORDER(count_abs(result_judged(b)), count_abs(result_judged(a)));
    return strcmp(a->id, b->id);
}

Results results_ranked(Scope *scope, const Results *results, size_t counts[VERDICTS])
{
    Results ranked = {0};
    memset(counts, 0, VERDICTS * sizeof *counts);
    for (size_t i = 0; i < results->count; i++) {
        counts[verdict_of(results->items[i])]++;
        VEC_PUSH(scope, ranked, results->items[i]);
    }
    VEC_SORT(ranked, result_order);
    return ranked;
}

static void add_change(Text *text, const Result *result)
{
    int64_t judged = result_judged(result);
    /* Changes that cancel must not read as if nothing had happened. */
    int64_t largest = result->findings.count ? result->findings.items[0].real : 0;
    if (!judged) {
        text_add(text, result->totals.slower || result->totals.faster ? "NO NET CHANGE"
                                                                      : "NO REAL CHANGE");
    } else if (amount_is_negligible(result, judged) && !result_failed_gate(result)) {
        text_addf(text, "NEGLIGIBLE %sCHANGE: %s by %s %s, under 0.01%%",
                  amount_is_negligible(result, largest) ? "" : "NET ", direction_word(judged),
                  COUNT(count_abs(judged)), event_unit(result));
    } else {
        text_addf(text, "%s by %s %s", judged > 0 ? "SLOWER" : "FASTER", COUNT(count_abs(judged)),
                  event_unit(result));
        if (result->base_total.value)
            text_addf(text, ", %s", PERCENT(judged, result->base_total.value));
    }
}

const char *verdict_headline(Scope *scope, const Result *result)
{
    const Totals *totals = &result->totals;
    Text text = {.scope = scope};
    add_change(&text, result);
    if (totals->unlisted)
        text_addf(&text, " (real %s, unlisted %s)", SIGNED(totals->real), SIGNED(totals->unlisted));
    return text_string(&text);
}

const char *verdict_context(Scope *scope, const Result *result)
{
    Text text = {.scope = scope};
    bool is_report =
        result->inputs.count && string_ends(result->inputs.items[0].format, "annotate");
    text_addf(&text, "The %s %s.", is_report ? "report says" : "raw change is",
              SIGNED(result->totals.delta));
    if (result->drift.known)
        text_addf(&text, " The drift since the first commit is %s.", SIGNED(result->drift.value));
    return text_string(&text);
}

const char *verdict_sentence(Scope *scope, const Result *result)
{
    return string_format(scope, "%s. %s", verdict_headline(scope, result),
                         verdict_context(scope, result));
}

const char *gate_words(Scope *scope, const Result *result)
{
    const Gate *gate = &result->gate;
    const char *outcome = gate_verdict_word(result_gate_verdict(result));
    return gate->above.is_set
               ? string_format(scope, "%s; the limit is %s", outcome, LIMIT_TEXT(gate->above))
               : outcome;
}

const char *change_words(Scope *scope, const Result *result, int64_t change)
{
    if (!change || !result->base_total.value)
        return string_copy(scope, SIGNED(change));
    return string_format(scope, "%s (%s)", SIGNED(change),
                         PERCENT(change, result->base_total.value));
}

static const char *resolution_words(Scope *scope, const Result *result)
{
    int64_t resolution = result->runs.resolution;
    if (!resolution || !result->base_total.value)
        return string_copy(scope, COUNT(resolution));
    const char *percent = string_copy(scope, PERCENT(resolution, result->base_total.value));
    return string_format(scope, "%s (%s)", COUNT(resolution), percent + (*percent == '+'));
}

const char *runs_sentence(Scope *scope, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    if (!runs->count[BASE])
        return "";
    Text text = {.scope = scope};
    text_addf(&text, "%s run%s of the base and %s of the candidate. ", COUNT(runs->count[BASE]),
              PLURAL(runs->count[BASE]), COUNT(runs->count[CANDIDATE]));
    if (runs->resolution)
        text_addf(&text, "A regression of up to %s could hide in what varied.",
                  resolution_words(scope, result));
    else
        text_add(&text, "The resolution is 0.");
    text_add(&text, result_needs_runs(result) ? " More runs are needed." : "");
    return text_string(&text);
}

const char *runs_words(Scope *scope, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    if (!runs->count[BASE])
        return "";
    return string_format(scope, "%s and %s runs, resolution %s%s", COUNT(runs->count[BASE]),
                         COUNT(runs->count[CANDIDATE]), resolution_words(scope, result),
                         result_needs_runs(result) ? "; more runs are needed" : "");
}
