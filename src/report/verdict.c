#include "report/verdict.h"

#include <stdlib.h>

#include "report/events.h"

enum { NEGLIGIBLE_SHARE = 10000 };

bool amount_is_negligible(const Result *result, int64_t amount)
{
    return result->base_total.value > 0 &&
           count_abs(amount) <= (result->base_total.value - 1) / NEGLIGIBLE_SHARE;
}

bool change_is_negligible(const Result *result)
{
    Interval change = result_interval(result);
    return amount_is_negligible(result, change.low) && amount_is_negligible(result, change.high);
}

static bool is_exact(const Result *result)
{
    Interval change = result_interval(result);
    return change.low == change.high;
}

Verdict verdict_in_event(const Result *result)
{
    int direction = result_direction(result);
    if (result->status != STATUS_COMPARED)
        return result->status == STATUS_ERROR ? VERDICT_ERROR
               : result->status == STATUS_NEW ? VERDICT_NEW
                                              : VERDICT_MISSING;
    GateVerdict gate = result_gate_verdict(result);
    if (gate == GATE_FAILED)
        return direction > 0 && !result->suspicions.count ? VERDICT_SLOWER : VERDICT_FAILED;
    if (gate != GATE_OFF)
        return gate == GATE_PASSED ? VERDICT_PASSED : VERDICT_UNDECIDED;
    if (!direction && is_exact(result))
        return VERDICT_UNCHANGED;
    if (change_is_negligible(result))
        return VERDICT_NEGLIGIBLE;
    return direction > 0 ? VERDICT_SLOWER : direction < 0 ? VERDICT_FASTER : VERDICT_UNCLEAR;
}

Verdict verdict_of(const Result *result)
{
    Verdict worst = VERDICTS;
    FOR_EACH_EVENT (event, result)
        worst = verdict_in_event(event) < worst ? verdict_in_event(event) : worst;
    return worst;
}

size_t verdict_event(const Result *result)
{
    size_t place = 0;
    for (Verdict worst = verdict_of(result); verdict_in_event(&result[place]) != worst;)
        place++;
    return place;
}

const char *verdict_words(Verdict verdict)
{
    static const char *const words[] = {"unreadable", "failed",     "slower",        "undecided",
                                        "missing",    "new",        "within limits", "unclear",
                                        "faster",     "negligible", "unchanged"};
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
    size_t counts[GATE_FAILED + 1] = {0};
    for (size_t i = 0; i < results->count; i++)
        counts[events_gate_verdict(results->items[i])]++;
    if (counts[GATE_OFF] == results->count)
        return "No gate was set.";
    Text text = {.scope = scope};
    text_addf(&text, "%s of %s scenario%s failed the gate", COUNT(counts[GATE_FAILED]),
              COUNT(results->count), PLURAL(results->count));
    if (counts[GATE_UNDECIDED])
        text_addf(&text, ", and %s could not be decided", COUNT(counts[GATE_UNDECIDED]));
    text_add(&text, ".");
    return text_string(&text);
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

/* "6 runs a side" */
static const char *run_count_words(Scope *scope, const RunsSummary *runs)
{
    size_t base = runs->count[BASE];
    if (base == runs->count[CANDIDATE])
        return string_format(scope, "%s run%s a side", COUNT(base), PLURAL(base));
    return string_format(scope, "%s run%s of the base and %s of the candidate", COUNT(base),
                         PLURAL(base), COUNT(runs->count[CANDIDATE]));
}

/* "between -1.40% and +2.20%", or in counts where percentages would say too little. */
static const char *interval_words(Scope *scope, const Result *result)
{
    Interval change = result_interval(result);
    int64_t total = result->base_total.value;
    if (!total || change_is_negligible(result) ||
        amount_is_negligible(result, count_add_capped(change.high, -change.low)))
        return string_format(scope, "between %s and %s %s", SIGNED(change.low), SIGNED(change.high),
                             event_unit(result));
    return string_format(scope, "between %s and %s", PERCENT(change.low, total),
                         PERCENT(change.high, total));
}

/* No single figure is put first that the runs have not shown. */
static bool leads_with_interval(const Result *result)
{
    return !is_exact(result) &&
           (!result_direction(result) || result_gate_verdict(result) == GATE_UNDECIDED);
}

static void add_amount(Text *text, const Result *result, const char *direction)
{
    int64_t judged = result_judged(result);
    text_addf(text, "%s by %s %s", direction, COUNT(count_abs(judged)), event_unit(result));
    if (result->base_total.value)
        text_addf(text, ", %s", PERCENT(judged, result->base_total.value));
}

static void add_change(Text *text, const Result *result)
{
    int64_t judged = result_judged(result);
    bool is_undecided = result_gate_verdict(result) == GATE_UNDECIDED;
    /* Changes that cancel must not read as if nothing had happened. */
    int64_t largest = result->findings.count ? result->findings.items[0].real : 0;
    const char *net = amount_is_negligible(result, largest) ? "" : "NET ";
    if (is_undecided)
        text_add(text, "UNDECIDED: ");
    if (leads_with_interval(result)) {
        if (!is_undecided && change_is_negligible(result))
            text_addf(text, "NEGLIGIBLE %sCHANGE: ", net);
        else if (!is_undecided)
            text_add(text, "NO CLEAR CHANGE: ");
        text_addf(text, "%s, from %s", interval_words(text->scope, result),
                  run_count_words(text->scope, &result->runs));
    } else if (is_undecided && judged) {
        add_amount(text, result, direction_word(judged));
    } else if (!judged) {
        text_add(text, is_undecided                                     ? "no change was shown"
                       : result->totals.slower || result->totals.faster ? "NO NET CHANGE"
                                                                        : "NO REAL CHANGE");
    } else if (change_is_negligible(result) && !result_failed_gate(result)) {
        text_addf(text, "NEGLIGIBLE %sCHANGE: %s by %s %s, under 0.01%%", net,
                  direction_word(judged), COUNT(count_abs(judged)), event_unit(result));
    } else {
        add_amount(text, result, judged > 0 ? "SLOWER" : "FASTER");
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
    GateVerdict verdict = result_gate_verdict(result);
    const char *outcome = verdict == GATE_UNDECIDED && gate->allows_undecided
                              ? "undecided, which is allowed"
                              : gate_verdict_word(verdict);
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

/* An undecided gate says itself how many. */
static bool asks_for_runs(const Result *result)
{
    return !result->gate.is_on && result_needs_runs(result);
}

const char *runs_sentence(Scope *scope, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    if (!runs->count[BASE])
        return "";
    if (is_exact(result))
        return string_format(scope, "From %s%s.", run_count_words(scope, runs),
                             runs->has_interval ? ", with no margin of error" : "");
    return string_format(scope, "The change is %s, from %s.%s", interval_words(scope, result),
                         run_count_words(scope, runs),
                         asks_for_runs(result) ? " More runs are needed." : "");
}

const char *verdict_runs(Scope *scope, const Result *result)
{
    if (leads_with_interval(result))
        return asks_for_runs(result) ? "More runs are needed." : "";
    return runs_sentence(scope, result);
}

const char *runs_words(Scope *scope, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    if (!runs->count[BASE])
        return "";
    return string_format(scope, "%s and %s runs%s%s%s", COUNT(runs->count[BASE]),
                         COUNT(runs->count[CANDIDATE]), is_exact(result) ? "" : ", ",
                         is_exact(result) ? "" : interval_words(scope, result),
                         result_needs_runs(result) ? "; more runs are needed" : "");
}
