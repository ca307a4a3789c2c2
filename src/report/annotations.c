/* What to say beside the source in a pull request: each function that got much slower, once, at the
 * line that is most likely the edit. */
#include <stdlib.h>

#include "findings/titles.h"
#include "report/events.h"
#include "report/parts.h"

enum { SMALLEST_PART = 20 }; /* Of the largest slowdown in its scenario, for a finding or a line. */

/* Worst first. */
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTICE } Severity;

/* One function, in the scenario where it is worst. */
typedef struct {
    Severity severity;
    const Result *result;
    const Cluster *cluster; /* It is shown at its lead. */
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
    order = order ? order : ORDER(b->cluster->real, a->cluster->real);
    return order ? order : ORDER(a->number, b->number);
}

static void note_slowdown(Annotator *annotator, Slowdown slowdown)
{
    Scope *scope = annotator->scope;
    Slot *slot = table_put_string(&annotator->places,
                                  string_format(scope, "%s\n%s", slowdown.result->event,
                                                finding_identity(scope, slowdown.cluster->lead)));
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
    for (size_t i = 0; i < result->clusters.count; i++) {
        const Cluster *cluster = &result->clusters.items[i];
        smallest = count_max(smallest, cluster->real / SMALLEST_PART);
        /* However small, the change that failed a gate is shown. */
        if (cluster->real >= smallest && amount_matters(result, cluster->real))
            note_slowdown(annotator, (Slowdown){severity_of(result), result, cluster, .id = id});
    }
}

/* The costliest edit comes first, and extra calls begin at the caller. Otherwise it is the line
 * that rose most, or else the start. */
static const ChangedLine *place_of(const Finding *finding)
{
    for (size_t i = 0; i < finding->edits.count; i++)
        if (finding->edits.items[i].is_own && finding->edits.items[i].line)
            return &finding->edits.items[i];
    if (finding->origin && finding->origin->line.is_own && finding->origin->line.line)
        return &finding->origin->line;
    for (size_t i = 0; i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        if (line->is_own && line->line && line->delta > 0)
            return line;
    }
    return finding->start.is_own ? &finding->start : NULL;
}

static void add_line(Block *annotation, const char *line)
{
    block_say(annotation, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", line);
}

static void add_parts(Block *annotation, const Finding *finding)
{
    Scope *scope = annotation->scope;
    size_t most = block_room(annotation, SHOWN_PARTS);
    int64_t smallest = finding->real / SMALLEST_PART;
    for (size_t i = 0; i < finding->through.count && i < most; i++) {
        const Through *through = &finding->through.items[i];
        if (count_abs(through->real) >= smallest)
            block_say(annotation, BLOCK_PARAGRAPH, TONE_PLAIN, "%s in `%s`: %s",
                      SIGNED(through->real), title_of(scope, through->key), through->why);
    }
    for (size_t i = 0, shown = 0; i < finding->lines.count && shown < most; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        if (!line->is_own || count_abs(line->delta) < smallest)
            continue;
        shown++;
        add_line(annotation,
                 string_format(scope, "%s at %s:%lld%s", SIGNED(line->delta), path_base(line->file),
                               (long long)(line->line ? line->line : line->base_line),
                               line->line ? "" : " of the base"));
    }
}

static Phrase slowdown_words(Scope *scope, const Slowdown *slowdown, const char *name)
{
    const Result *result = slowdown->result;
    int64_t real = slowdown->cluster->real;
    Phrase words = phrase_of(scope, "`%s`: %s %s", name, SIGNED(real), event_unit(result));
    if (result->base_total.known && result->base_total.value > 0)
        phrase_add(scope, &words, ", %s of the run", PERCENT(real, result->base_total.value));
    if (slowdown->id)
        phrase_add(scope, &words, ", in `%s`", slowdown->id);
    if (slowdown->scenarios > 1)
        phrase_add(scope, &words, " (the worst of %s scenarios)", COUNT(slowdown->scenarios));
    return words;
}

static void add_slowdown(Block *view, const Slowdown *slowdown, const char *name)
{
    static const Tone tones[] = {[SEVERITY_ERROR] = TONE_BAD,
                                 [SEVERITY_WARNING] = TONE_CAUTION,
                                 [SEVERITY_NOTICE] = TONE_PLAIN};
    Scope *scope = view->scope;
    const Finding *finding = slowdown->cluster->lead;
    Block *annotation =
        block_say(view, BLOCK_ANNOTATION, tones[slowdown->severity], "%s %s in `%s`",
                  SIGNED(slowdown->cluster->real), event_unit(slowdown->result), name);
    block_add_titled(annotation, BLOCK_PARAGRAPH, TONE_PLAIN,
                     slowdown_words(scope, slowdown, name));
    if (slowdown->cluster->findings.count > 1)
        block_say(annotation, BLOCK_PARAGRAPH, TONE_PLAIN,
                  "That is the net of %s functions; this one is %s.",
                  COUNT(slowdown->cluster->findings.count), SIGNED(finding->real));
    if (*finding->why && finding->own == finding->real)
        add_line(annotation, finding->why);
    else if (*finding->why)
        block_say(annotation, BLOCK_PARAGRAPH, TONE_PLAIN, "%s in its own code: %s",
                  SIGNED(finding->own), finding->why);
    if (finding->remark)
        add_line(annotation, finding->remark);
    add_parts(annotation, finding);
    const ChangedLine *place = place_of(finding);
    if (!place)
        return;
    annotation->place = place->file;
    annotation->line = place->line;
    if (place->remark)
        block_say(annotation, BLOCK_PARAGRAPH, TONE_PLAIN, "The line may be off: %s",
                  place->remark);
}

static void add_remarks(Block *whole, const Result *result, const char *lead, Strings remarks)
{
    for (size_t i = 0; i < remarks.count; i++)
        block_say(whole, BLOCK_PARAGRAPH, TONE_PLAIN, "`%s`%s%s%s", result->id ? result->id : "",
                  result->id ? ": " : "", lead, remarks.items[i]);
}

static void add_failures(Block *whole, const Result *first)
{
    const char *error = first->error;
    add_remarks(whole, first, "",
                error ? (Strings){&error, 1, 1} : events_gate_reasons(whole->scope, first));
    add_remarks(whole, first, "undecided: ", events_gate_doubts(whole->scope, first));
    FOR_EACH_EVENT (event, first) {
        if (error || result_failed_gate(event))
            whole->tone = TONE_BAD;
        else if (whole->tone != TONE_BAD && result_gate_verdict(event) == GATE_UNDECIDED)
            whole->tone = TONE_CAUTION;
    }
}

static void add_verdict(Block *whole, const Result *result)
{
    Scope *scope = whole->scope;
    add_line(whole, verdict_sentence(scope, result));
    const char *presumed = presumed_words(scope, &result->totals);
    if (result->totals.noise)
        block_say(whole, BLOCK_PARAGRAPH, TONE_PLAIN, "Noise: %s%s%s.",
                  SIGNED(result->totals.noise), *presumed ? ", " : "", presumed);
    const char *runs = verdict_runs(scope, result);
    if (*runs)
        add_line(whole, runs);
}

/* The verdict and all that failed are one annotation, since room for annotations is scarce. */
static void add_whole(Block *view, const Results *results)
{
    Block *whole = block_say(view, BLOCK_ANNOTATION, TONE_PLAIN, "symsift");
    size_t counts[VERDICTS];
    Results ranked = results_ranked(view->scope, results, counts);
    const Result *first = results->items[0];
    if (first->id)
        add_line(whole, suite_title(view->scope, counts));
    else
        FOR_EACH_EVENT (event, first)
            add_verdict(whole, event);
    for (size_t i = 0; i < ranked.count; i++)
        add_failures(whole, ranked.items[i]);
}

void annotations_add(Block *view, const Results *results)
{
    add_whole(view, results);
    Annotator annotator = {view->scope, .places.scope = view->scope};
    for (size_t i = 0; i < results->count; i++)
        FOR_EACH_EVENT (event, results->items[i])
            note_slowdowns(&annotator, event, results->items[i]->id);
    VEC_SORT(annotator.slowdowns, slowdown_order);
    const Finding **leads = NEW(view->scope, const Finding *, annotator.slowdowns.count + 1);
    size_t shown = 0;
    for (; shown < annotator.slowdowns.count && shown < block_room(view, SHOWN_SLOWER); shown++)
        leads[shown] = annotator.slowdowns.items[shown].cluster->lead;
    const char **names = titles_of_findings(view->scope, leads, shown);
    for (size_t i = 0; i < shown; i++)
        add_slowdown(view, &annotator.slowdowns.items[i], names[i]);
    if (shown < annotator.slowdowns.count)
        block_say(view, BLOCK_FOLD, TONE_QUIET, "%s got slower; the other formats list them all.",
                  count_words(view->scope, annotator.slowdowns.count - shown, "more function"));
}
