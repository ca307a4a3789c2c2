#include "history/series.h"

#include <pthread.h>

#include "compare/comparison.h"
#include "history/series_steps.h"

typedef struct {
    BatchInputs inputs;
    const char *folder;
    BatchReader reader;
    BatchOutcome *outcome;
    Workers *workers;
    pthread_mutex_t lock;
    pthread_cond_t has_read;
    bool has_judged_last; /* A scenario of the last commit was held to the gates. */
} SeriesRunner;

static const char *without_last_slash(Scope *scope, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return string_slice(scope, path, length);
}

static void submit(void *context, const SeriesStep *step)
{
    SeriesRunner *runner = context;
    Task *task = workers_new_task(runner->workers);
    SeriesStep *kept = task->attachment = NEW(task->scope, SeriesStep, 1);
    *kept = (SeriesStep){step->track, {NULL, NULL}, step->place, step->is_last_commit, step->unrun};
    for (Side side = BASE; side < SIDES; side++)
        series_hold(&kept->runs[side], step->runs[side]);
    workers_submit(runner->workers, task);
}

typedef struct {
    SeriesRun *run;
    const char *events;
} RunReading;

static void read_run(Scope *scope, void *context)
{
    const RunReading *reading = context;
    SeriesRun *run = reading->run;
    if (run->request.error)
        scope_fail(scope, "%s", run->request.error);
    run->profile_scope = scope_child(scope);
    run->profile = load_side(run->profile_scope, &run->request, CANDIDATE, reading->events);
}

/* Tasks start in order, so the one that reads the base is already under way. */
static void read_and_wait(SeriesRunner *runner, const SeriesStep *step)
{
    SeriesRun *run = step->runs[CANDIDATE];
    if (run)
        scope_try(run->scope, read_run, &(RunReading){run, runner->inputs.settings->event});
    pthread_mutex_lock(&runner->lock);
    if (run)
        run->is_read = true;
    pthread_cond_broadcast(&runner->has_read);
    while (step->runs[BASE] && !step->runs[BASE]->is_read)
        pthread_cond_wait(&runner->has_read, &runner->lock);
    pthread_mutex_unlock(&runner->lock);
}

static SeriesRun *readable_base(const SeriesStep *step)
{
    return step->runs[BASE] && step->runs[BASE]->profile ? step->runs[BASE] : NULL;
}

/* NULL if there is neither a base nor a candidate. */
static Result *compare_with(const SeriesRunner *runner, const Settings *settings, Task *task,
                            const SeriesRun *base)
{
    const SeriesStep *step = task->attachment;
    const SeriesRun *run = step->runs[CANDIDATE];
    if (!base && !run)
        return NULL;
    Request request = series_request(task->scope, runner->folder, step, base);
    if (run && !run->profile)
        request.error = scope_error(run->scope);
    ProfilePair loaded = {{base ? base->profile : NULL, run ? run->profile : NULL}};
    return comparison_try_loaded(task->scope, settings, &request, NULL, loaded);
}

static Result *compare(void *context, Task *task)
{
    SeriesRunner *runner = context;
    read_and_wait(runner, task->attachment);
    return compare_with(runner, runner->inputs.settings, task, readable_base(task->attachment));
}

/* Goes back to the last good run, if the run before was not that. Returns the base that counts. */
static const SeriesRun *bridge(const SeriesRunner *runner, Task *task)
{
    const SeriesStep *step = task->attachment;
    const SeriesRun *base = readable_base(step);
    const SeriesRun *good = step->track->last_good;
    if (base == good)
        return base;
    Result *bridged = compare_with(runner, runner->inputs.settings, task, good);
    /* If no later run goes with the last good one, as after a change of events, start anew. */
    if (good && bridged->error && task->result && task->result->status == STATUS_COMPARED) {
        for (Result *event = task->result; event; event = event->next_event)
            VEC_PUSH(task->scope, event->warnings,
                     string_format(task->scope,
                                   "the drift leaves out the change from %s to %s, which could not "
                                   "be compared",
                                   good->commit, base->commit));
        step->track->is_cut = true;
        return base;
    }
    task->result = bridged;
    return good;
}

/* Under thresholds, only a waiver leaves a result's gate off. */
static bool is_waived(const Gates *gates, const Result *result)
{
    return gates->thresholds && !result->gate.is_on;
}

static void fail(Scope *scope, Result *result, const char *reason)
{
    result->gate.is_on = true;
    strings_add_once(scope, &result->gate.reasons, reason);
}

/* What could not be followed to the newest commit does not pass. */
static void fail_unfollowed(const BatchInputs *inputs, Task *task)
{
    const SeriesStep *step = task->attachment;
    const Gates *gates = &inputs->settings->gates;
    Result *result = task->result;
    if (!batch_is_gated(inputs) || is_waived(gates, result))
        return;
    if (result->error)
        fail(task->scope, result, "it could not be compared");
    else if (result->status == STATUS_MISSING && !gates->allows_missing && !result->gate.is_on)
        fail(task->scope, result,
             "the scenario is missing, so its drift has no limit; if that is meant, give "
             "--allow-missing");
    else if (result->status == STATUS_COMPARED && step->is_last_commit && step->unrun)
        fail(task->scope, result,
             string_format(task->scope,
                           "the newest commit, %s, has no run; add one, or end the series at %s",
                           step->unrun, step->place.commit));
    else if (inputs->drift_above.is_set && step->is_last_commit && step->track->is_cut)
        fail(task->scope, result, "the drift leaves out a step that could not be compared");
}

/* The scenario's first run against its last, with the drift's limit as the only gate. */
static Result *compare_ends(const SeriesRunner *runner, Task *task)
{
    const SeriesStep *step = task->attachment;
    Settings settings = *runner->inputs.settings;
    settings.gates = (Gates){runner->inputs.drift_above, .error_rate = settings.gates.error_rate};
    settings.details = (Details){0};
    return compare_with(runner, &settings, task, step->track->first_good);
}

static void add_drift(const SeriesRunner *runner, Task *task)
{
    const SeriesStep *step = task->attachment;
    if (task->result->status != STATUS_COMPARED)
        return;
    Result *ends = step->is_last_commit && !step->track->is_cut ? compare_ends(runner, task) : NULL;
    if (ends && ends->error) {
        task->result = ends;
        return;
    }
    for (Result *event = task->result; event; event = event->next_event) {
        Drift *drift = drifts_add(&runner->outcome->drifts, &task->place, event);
        if (ends) {
            if (is_waived(&runner->inputs.settings->gates, event))
                ends->gate = (Gate){0};
            drift_close(task->scope, drift, ends, event);
            ends = ends->next_event;
        }
        event->drift = count_known(drift->judged);
    }
}

/* A run that is needed later is read again: a scenario's first at the end, and its last if it comes
 * back after it went missing. */
static void forget_profile(SeriesRun *run)
{
    if (run && run->profile) {
        scope_free(run->profile_scope);
        run->profile = NULL;
    }
}

static bool finish(void *context, Task *task)
{
    SeriesRunner *runner = context;
    SeriesStep *step = task->attachment;
    const SeriesRun *base = bridge(runner, task);
    const Result *result = task->result;
    task->place = step->place;
    task->place.base_commit = base ? base->commit : NULL;
    task->place.skips_commits =
        base && step->runs[CANDIDATE] && base->position + 1 < step->runs[CANDIDATE]->position;
    if (result && !(result->status == STATUS_NEW && step->track->is_original)) {
        add_drift(runner, task);
        fail_unfollowed(&runner->inputs, task);
        runner->has_judged_last |=
            step->is_last_commit && (result->status == STATUS_COMPARED || result->error);
        runner->outcome->found++;
        if (runner->reader.prepare)
            runner->reader.prepare(runner->reader.context, task);
        runner->reader.finish(runner->reader.context, task);
    }
    SeriesTrack *track = step->track;
    bool is_good = step->runs[CANDIDATE] && result && !result->error;
    if (is_good || !step->runs[CANDIDATE])
        forget_profile(track->last_good);
    if (is_good)
        series_hold(&track->last_good, step->runs[CANDIDATE]);
    if (!track->first_good)
        series_hold(&track->first_good, track->last_good);
    for (Side side = BASE; side < SIDES; side++)
        series_hold(&step->runs[side], NULL);
    return false;
}

void series_run(Scope *scope, const BatchInputs *inputs, const char *folder, BatchReader reader,
                BatchOutcome *outcome)
{
    Scope *own = scope_child(scope);
    SeriesRunner *runner = NEW(own, SeriesRunner, 1);
    *runner = (SeriesRunner){*inputs,
                             without_last_slash(own, folder),
                             reader,
                             outcome,
                             NULL,
                             PTHREAD_MUTEX_INITIALIZER,
                             PTHREAD_COND_INITIALIZER,
                             false};
    /* Made first, so that after a failure it is freed after the threads that use the runs. */
    Scope *runs = scope_child(own);
    runner->workers = workers_start(scope_child(own), (Plan){inputs->settings, .context = runner,
                                                             .compare = compare, .finish = finish});
    series_steps(scope, runs, inputs, runner->folder, &outcome->notes, submit, runner);
    workers_drain(runner->workers);
    if (!runner->has_judged_last && batch_is_gated(inputs))
        VEC_PUSH(scope, outcome->unjudged,
                 string_format(scope,
                               "no scenario of the last commit in %s has an earlier run to "
                               "be compared with",
                               folder));
    scope_free(own);
}

typedef struct {
    Scope *scope;
    const char *folder;
    Visitor visitor;
    BatchOutcome *outcome;
} SeriesLister;

static void list_step(void *context, const SeriesStep *step)
{
    const SeriesLister *lister = context;
    SeriesRun *run = step->runs[CANDIDATE];
    SeriesRun **base = &step->track->last_good;
    Scope *scratch = scope_child(lister->scope);
    Request request = series_request(scratch, lister->folder, step, *base);
    if (request.error || *base || (run && !step->track->is_original)) {
        lister->outcome->found++;
        lister->visitor.visit(lister->visitor.context, &request);
    }
    if (run && !request.error)
        series_hold(base, run);
    scope_free(scratch);
}

void series_requests(Scope *scope, const BatchInputs *inputs, const char *folder, Visitor visitor,
                     BatchOutcome *outcome)
{
    Scope *own = scope_child(scope);
    SeriesLister lister = {own, without_last_slash(own, folder), visitor, outcome};
    series_steps(scope, own, inputs, lister.folder, &outcome->notes, list_step, &lister);
    scope_free(own);
}
