#include "revisions/bisect.h"

#include "base/json.h"
#include "history/tracker.h"
#include "record/process.h"
#include "report/events.h"

/* What gave a rise, until the search ends. */
typedef struct {
    const TrackedFunction *function; /* NULL if it has no cause. */
    const char *key;
} RiseCause;

typedef struct {
    Scope *scope;
    const RevisionJudge *judge;
    Revision *revisions;
    bool *is_broken;
    Table trackers; /* By scenario. */
    Bisection found;
    VEC(RiseCause) causes; /* One for each rise. */
} Bisector;

typedef struct {
    size_t from, to;
} CommitSpan;

typedef struct {
    Bisector *bisector;
    Revision *revision;
} CommitTrial;

static void record_commit(Scope *scope, void *context)
{
    (void)scope;
    const CommitTrial *trial = context;
    judge_record(trial->bisector->judge, trial->revision, CANDIDATE, NULL);
}

static bool can_record(Bisector *bisector, size_t place)
{
    Workshop *workshop = bisector->judge->workshop;
    Scope *scope = workshop->scope;
    if (bisector->is_broken[place])
        return false;
    if (scope_try(scope, record_commit, &(CommitTrial){bisector, &bisector->revisions[place]})) {
        bisector->found.recorded++;
        return true;
    }
    const char *message = string_format(scope, "skipped: %s", scope_error(scope));
    interrupts_check(scope);
    workshop->host.say(scope, message);
    bisector->is_broken[place] = true;
    bisector->found.skipped++;
    return false;
}

/* A commit inside the span that can be recorded, near its middle; or 0 if there is none. Broken
 * commits come in rows, so each try is twice as far off, and only then are the rest tried. */
static size_t find_middle(Bisector *bisector, CommitSpan span)
{
    size_t middle = (span.from + span.to) / 2;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t off = 0; off < span.to - span.from; off = pass || !off ? off + 1 : off * 2) {
            if (middle + off > span.from && middle + off < span.to &&
                can_record(bisector, middle + off))
                return middle + off;
            if (off && middle > span.from + off && can_record(bisector, middle - off))
                return middle - off;
        }
    }
    return 0;
}

static bool has_risen(const Result *result)
{
    bool is_stopped = false;
    FOR_EACH_EVENT (event, result)
        is_stopped |= event->status == STATUS_COMPARED && result_failed_gate(event);
    return is_stopped;
}

/* One commit's gain can hide another's loss, in the total or in a function. And a benchmark that
 * only the later end has was added somewhere between, and may have risen since. */
static bool may_hide_a_rise(const Result *result)
{
    bool may = result->status != STATUS_COMPARED || has_risen(result);
    FOR_EACH_EVENT (event, result) {
        if (!event->gate.above.is_set)
            continue;
        int64_t limit = limit_of(event->gate.above, event->base_total.value);
        may |= result_interval(event).high < -limit || event->totals.slower > limit;
    }
    return may;
}

static double share_of(const Result *result)
{
    return (double)result_judged(result) / (double)count_max(result->base_total.value, 1);
}

/* Of those that did not pass; NULL if all did. A sure failure comes before a doubt. */
static const Result *worst_of(const Results *results)
{
    const Result *worst = NULL;
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = results->items[i];
        int order = worst ? ORDER(events_gate_verdict(result), events_gate_verdict(worst)) : 1;
        if (has_risen(result) && (order > 0 || (!order && share_of(result) > share_of(worst))))
            worst = result;
    }
    return worst;
}

static Results compare_ends(Scope *scope, const Bisector *bisector, CommitSpan span,
                            bool has_source)
{
    Revision *const sides[SIDES] = {&bisector->revisions[span.from], &bisector->revisions[span.to]};
    Results results = judge_revisions(scope, bisector->judge, sides, has_source);
    for (size_t i = 0; i < results.count; i++)
        FOR_EACH_EVENT (event, results.items[i])
            if (event->error)
                scope_fail(scope, "cannot compare %s with %s: %s", sides[CANDIDATE]->commit.label,
                           sides[BASE]->commit.label, event->error);
    return results;
}

/* The spans that are not divided follow each other from the first commit to the last, so their
 * renames lead from a function's name at any commit to its name at the end. Returns the function
 * behind the cause of `wanted`. */
static RiseCause follow_renames(Scope *scratch, Bisector *bisector, const Results *results,
                                const Result *wanted)
{
    RiseCause cause = {0};
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = results->items[i];
        if (result->status != STATUS_COMPARED)
            continue;
        Slot *slot = table_put_string(&bisector->trackers, result->id ? result->id : "");
        if (!slot->value) {
            slot->value = NEW(bisector->scope, Tracker, 1);
            *(Tracker *)slot->value = (Tracker){{.scope = bisector->scope}, .is_chain = true};
        }
        TrackedResult tracked = tracker_add(scratch, slot->value, result);
        const Finding *finding = result == wanted ? result_cause(result) : NULL;
        if (finding)
            cause =
                (RiseCause){tracked.of_findings[finding - result->findings.items], finding->key};
    }
    return cause;
}

static const char *meta_of(Scope *scope, const Rise *rise)
{
    static const char *const kinds[] = {
        [RISE_COMMIT] = "commit", [RISE_HIDDEN] = "hidden", [RISE_SPREAD] = "spread"};
    Text meta = {.scope = scope};
    json_open(&meta, NULL, '{');
    json_add_text(&meta, "kind", kinds[rise->kind]);
    json_add_integer(&meta, "commits", (int64_t)rise->commits);
    json_add_text(&meta, "commit", rise->after);
    json_add_text(&meta, "scenario", rise->scenario);
    json_add_texts(&meta, "other_scenarios", &rise->others);
    json_add_text(&meta, "last_name", rise->last_name);
    json_close(&meta, '}');
    return meta.data;
}

static Rise rise_of(const Bisector *bisector, RiseKind kind, CommitSpan span,
                    const Results *results)
{
    Scope *scope = bisector->scope;
    const GitCommit *before = &bisector->revisions[span.from].commit;
    const GitCommit *after = &bisector->revisions[span.to].commit;
    const Result *worst = worst_of(results);
    Result *named = NEW(scope, Result, worst->later_events + 1);
    const char *id = kind == RISE_COMMIT
                         ? after->hash
                         : string_format(scope, "%s..%s", before->hash, after->hash);
    for (size_t i = 0; i <= worst->later_events; i++) {
        named[i] = worst[i];
        named[i].id = id;
    }
    Rise rise = {kind,      before->label,  after->label, span.to - span.from,
                 worst->id, .result = named};
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i] != worst && has_risen(results->items[i]))
            VEC_PUSH(scope, rise.others, results->items[i]->id);
    return rise;
}

static void add_rise(Bisector *bisector, Rise rise, RiseCause cause)
{
    VEC_PUSH(bisector->scope, bisector->found.rises, rise);
    VEC_PUSH(bisector->scope, bisector->causes, cause);
}

/* For a span that is not divided. */
static void settle(Scope *scratch, Bisector *bisector, CommitSpan span, Results results)
{
    if (worst_of(&results))
        results = compare_ends(bisector->scope, bisector, span, true);
    const Result *worst = worst_of(&results);
    RiseCause cause = follow_renames(scratch, bisector, &results, worst);
    if (worst)
        add_rise(
            bisector,
            rise_of(bisector, span.to - span.from > 1 ? RISE_HIDDEN : RISE_COMMIT, span, &results),
            cause);
    const Workshop *workshop = bisector->judge->workshop;
    workshop->host.say(scratch, string_format(scratch, "%zu of %zu commits are accounted for",
                                              span.to, bisector->found.commits));
}

/* If the span rose and no commit in it is to blame, it is one rise, in place of any inside it. */
static void note_spread(Bisector *bisector, CommitSpan span, size_t earlier)
{
    for (size_t i = earlier; i < bisector->found.rises.count; i++)
        if (bisector->found.rises.items[i].kind != RISE_SPREAD)
            return;
    Results results = compare_ends(bisector->scope, bisector, span, true);
    if (!worst_of(&results))
        return;
    bisector->found.rises.count = bisector->causes.count = earlier;
    add_rise(bisector, rise_of(bisector, RISE_SPREAD, span, &results), (RiseCause){0});
}

static void divide(Bisector *bisector, CommitSpan span)
{
    Scope *scratch = scope_child(bisector->scope);
    Results results = compare_ends(scratch, bisector, span, false);
    bool is_suspect = false;
    for (size_t i = 0; i < results.count; i++)
        is_suspect |= may_hide_a_rise(results.items[i]);
    size_t middle = is_suspect ? find_middle(bisector, span) : 0;
    if (!middle)
        settle(scratch, bisector, span, results);
    bool is_over = worst_of(&results) != NULL;
    scope_free(scratch);
    if (!middle)
        return;
    size_t earlier = bisector->found.rises.count;
    divide(bisector, (CommitSpan){span.from, middle});
    divide(bisector, (CommitSpan){middle, span.to});
    if (is_over)
        note_spread(bisector, span, earlier);
}

Bisection bisect_run(Scope *scope, const RevisionJudge *judge, Revision *revisions, size_t count)
{
    Bisector bisector = {scope, judge, revisions, NEW(scope, bool, count),
                         .trackers = {.scope = scope}};
    bisector.found = (Bisection){revisions[0].commit.label, revisions[count - 1].commit.label,
                                 count - 1, .recorded = SIDES};
    divide(&bisector, (CommitSpan){0, count - 1});
    for (size_t i = 0; i < bisector.found.rises.count; i++) {
        Rise *rise = &bisector.found.rises.items[i];
        RiseCause cause = *VEC_AT(bisector.causes, i);
        if (cause.function && !string_equal(cause.function->key, cause.key))
            rise->last_name = cause.function->key;
        FOR_EACH_EVENT (event, rise->result)
            event->meta = meta_of(scope, rise);
    }
    return bisector.found;
}
