#include "report/annotations.h"

#include <stdlib.h>

#include "base/table.h"
#include "findings/titles.h"
#include "report/causes.h"
#include "report/events.h"
#include "report/verdict.h"

enum {
    SMALLEST_PART = 20, /* Of the largest slowdown in its scenario, for a finding or a line. */
    MOST_PARTS = 3,     /* Of each kind, in one message. */
};

/* One function, in the scenario where it is worst. */
typedef struct {
    Severity severity;
    const Result *result;
    const Finding *finding;
    const char *id;
    size_t scenarios;
    size_t number; /* In the order of the results. */
} Slowdown;

typedef struct {
    Scope *scope;
    Table places; /* By event and function: the slowdown's index, from 1. */
    VEC(Slowdown) slowdowns;
} Annotator;

static Severity severity_of(const Result *result)
{
    if (result_failed_gate(result))
        return SEVERITY_ERROR;
    bool is_slower = !result->gate.is_on && result_direction(result) > 0;
    return is_slower || result_gate_verdict(result) == GATE_UNDECIDED ? SEVERITY_WARNING
                                                                      : SEVERITY_NOTICE;
}

static int slowdown_order(const void *left, const void *right)
{
    const Slowdown *a = left;
    const Slowdown *b = right;
    int order = ORDER(a->severity, b->severity);
    order = order ? order : ORDER(b->finding->real, a->finding->real);
    return order ? order : ORDER(a->number, b->number);
}

static void note_slowdown(Annotator *annotator, Slowdown slowdown)
{
    Scope *scope = annotator->scope;
    Slot *slot = table_put_string(&annotator->places,
                                  string_format(scope, "%s\n%s", slowdown.result->event,
                                                finding_identity(scope, slowdown.finding)));
    slowdown.number = annotator->slowdowns.count;
    if (!slot->number) {
        VEC_PUSH(annotator->scope, annotator->slowdowns, slowdown);
        slot->number = annotator->slowdowns.count;
    }
    Slowdown *worst = VEC_AT(annotator->slowdowns, slot->number - 1);
    slowdown.scenarios = ++worst->scenarios;
    if (slowdown_order(&slowdown, worst) < 0)
        *worst = slowdown;
}

static void note_slowdowns(Annotator *annotator, const Result *result, const char *id)
{
    int64_t smallest = 1;
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        smallest = count_max(smallest, finding->real / SMALLEST_PART);
        /* However small, the change that failed a gate is shown. */
        if (finding->real >= smallest &&
            (result_failed_gate(result) || !amount_is_negligible(result, finding->real)))
            note_slowdown(annotator, (Slowdown){severity_of(result), result, finding, .id = id});
    }
}

/* Extra calls begin at the caller. Otherwise it is the line that rose most, or else the start. */
static const ChangedLine *place_of(const Finding *finding)
{
    if (finding->origin && finding->origin->line.is_own && finding->origin->line.line)
        return &finding->origin->line;
    for (size_t i = 0; i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        if (line->is_own && line->line && line->delta > 0)
            return line;
    }
    return finding->start.is_own ? &finding->start : NULL;
}

static void add_parts(Scope *scope, const Finding *finding, Strings *message)
{
    int64_t smallest = finding->real / SMALLEST_PART;
    for (size_t i = 0; i < finding->through.count && i < MOST_PARTS; i++) {
        const Through *through = &finding->through.items[i];
        if (count_abs(through->real) >= smallest)
            VEC_PUSH(scope, *message,
                     string_format(scope, "%s in %s: %s", SIGNED(through->real),
                                   title_of(scope, through->key), through->why));
    }
    for (size_t i = 0, shown = 0; i < finding->lines.count && shown < MOST_PARTS; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        if (!line->is_own || count_abs(line->delta) < smallest)
            continue;
        shown++;
        VEC_PUSH(scope, *message,
                 string_format(scope, "%s at %s:%lld%s", SIGNED(line->delta), path_base(line->file),
                               (long long)(line->line ? line->line : line->base_line),
                               line->line ? "" : " of the base"));
    }
}

static Annotation annotate_slowdown(Scope *scope, const Slowdown *slowdown)
{
    const Finding *finding = slowdown->finding;
    const Result *result = slowdown->result;
    const char *name = title_of(scope, finding->key);
    const char *amount = string_format(scope, "%s %s", SIGNED(finding->real), event_unit(result));
    Annotation annotation = {slowdown->severity, place_of(finding),
                             .title = string_format(scope, "%s in %s", amount, name)};
    Text first = {.scope = scope};
    text_addf(&first, "%s: %s", name, amount);
    if (result->base_total.known && result->base_total.value > 0)
        text_addf(&first, ", %s of the run", PERCENT(finding->real, result->base_total.value));
    if (slowdown->id)
        text_addf(&first, ", in %s", slowdown->id);
    if (slowdown->scenarios > 1)
        text_addf(&first, " (the worst of %s scenarios)", COUNT(slowdown->scenarios));
    VEC_PUSH(scope, annotation.message, text_string(&first));
    if (*finding->why)
        VEC_PUSH(scope, annotation.message,
                 finding->own == finding->real ? finding->why
                                               : string_format(scope, "%s in its own code: %s",
                                                               SIGNED(finding->own), finding->why));
    add_parts(scope, finding, &annotation.message);
    if (annotation.place && annotation.place->remark)
        VEC_PUSH(scope, annotation.message,
                 string_format(scope, "The line may be off: %s", annotation.place->remark));
    return annotation;
}

static void add_remarks(Scope *scope, const Result *result, const char *lead, Strings remarks,
                        Strings *message)
{
    for (size_t i = 0; i < remarks.count; i++)
        VEC_PUSH(scope, *message,
                 string_format(scope, "%s%s%s%s", result->id ? result->id : "",
                               result->id ? ": " : "", lead, remarks.items[i]));
}

static void add_failures(Scope *scope, const Result *result, Annotation *whole)
{
    Strings reasons = {0};
    if (result->error)
        VEC_PUSH(scope, reasons, result->error);
    else
        reasons = events_gate_reasons(scope, result);
    Strings doubts = events_gate_doubts(scope, result);
    add_remarks(scope, result, "", reasons, &whole->message);
    add_remarks(scope, result, "undecided: ", doubts, &whole->message);
    if (reasons.count || (doubts.count && !result->gate.allows_undecided))
        whole->severity = SEVERITY_ERROR;
    else if (doubts.count && whole->severity != SEVERITY_ERROR)
        whole->severity = SEVERITY_WARNING;
}

static void add_verdict(Scope *scope, const Result *result, Strings *message)
{
    VEC_PUSH(scope, *message, verdict_sentence(scope, result));
    const char *presumed = presumed_words(scope, &result->totals);
    if (result->totals.noise)
        VEC_PUSH(scope, *message,
                 string_format(scope, "Noise: %s%s%s.", SIGNED(result->totals.noise),
                               *presumed ? ", " : "", presumed));
    const char *runs = verdict_runs(scope, result);
    if (*runs)
        VEC_PUSH(scope, *message, runs);
}

/* The verdict and all that failed are one annotation, since room for annotations is scarce. */
static Annotation annotate_whole(Scope *scope, const Results *results)
{
    Annotation whole = {SEVERITY_NOTICE, .title = "symsift"};
    size_t counts[VERDICTS] = {0};
    Results ranked = results_ranked(scope, results, counts);
    if (results->items[0]->id)
        VEC_PUSH(scope, whole.message,
                 string_format(scope, "%s scenario%s: %s", COUNT(results->count),
                               PLURAL(results->count), verdicts_text(scope, counts, VERDICTS)));
    for (const Result *event = results->items[0]; event && !results->items[0]->id;
         event = event->next_event)
        add_verdict(scope, event, &whole.message);
    for (size_t i = 0; i < ranked.count; i++)
        add_failures(scope, ranked.items[i], &whole);
    return whole;
}

Annotations annotations_of(Scope *scope, const Results *results, size_t most)
{
    Annotations annotations = {0};
    VEC_PUSH(scope, annotations.shown, annotate_whole(scope, results));
    Annotator annotator = {scope, .places.scope = scope};
    for (size_t i = 0; i < results->count; i++)
        for (const Result *event = results->items[i]; event; event = event->next_event)
            note_slowdowns(&annotator, event, results->items[i]->id);
    VEC_SORT(annotator.slowdowns, slowdown_order);
    size_t next = 0;
    for (; next < annotator.slowdowns.count && annotations.shown.count < most; next++)
        VEC_PUSH(scope, annotations.shown,
                 annotate_slowdown(scope, &annotator.slowdowns.items[next]));
    size_t left = annotator.slowdowns.count - next;
    if (left)
        annotations.left_out =
            string_format(scope, "%s more function%s got slower; the other formats list them all.",
                          COUNT(left), PLURAL(left));
    return annotations;
}
