/* Compares each commit of a series with the one before, scenario by scenario.
 *
 * A worker reads one run, waits until the run before it has been read, and compares the two. So
 * each profile is read once, and kept until the next commit is done with it. The results come back
 * in order, and only then is it known whether the run before was good. If it was not, the
 * comparison is made again with the last good one. At the last commit, each scenario's first run is
 * read once more and compared with its last, which gives the drift. */
#include "history/series.h"

typedef struct {
    Series series;
    History *history;
    TaskReader reader;
    Driver *driver;
    bool has_judged_last; /* A scenario of the last commit was held to the gates. */
} SeriesRunner;

static void submit(void *context, const SeriesStep *step)
{
    SeriesRunner *runner = context;
    Task *task = driver_new_task(runner->driver);
    task->owner = memcpy(NEW(task->scope, SeriesStep, 1), step, sizeof *step);
    task->request = series_request(task->scope, &runner->series, step, step->runs[BASE]);
    task->place = step->place;
    for (Side side = BASE; side < SIDES; side++)
        run_hold(&task->runs[side], step->runs[side]);
    driver_submit(runner->driver, task);
}

/* NULL if there is neither a base nor a candidate. */
static Result *compare_with(const SeriesRunner *runner, const Settings *settings, const Task *task,
                            const SharedRun *base)
{
    if (!base && !task->runs[CANDIDATE])
        return NULL;
    Request request = series_request(task->scope, &runner->series, task->owner, base);
    return driver_compare(runner->driver, task->scope, settings, request, base,
                          task->runs[CANDIDATE]);
}

/* Goes back to the last good run, if the run before was not that. Returns the base that counts. */
static const SharedRun *bridge(const SeriesRunner *runner, Task *task)
{
    const SharedRun *base = task->runs[BASE];
    SeriesScenario *scenario = ((const SeriesStep *)task->owner)->scenario;
    const SharedRun *good = scenario->last_good;
    if (base == good)
        return base;
    Result *bridged = compare_with(runner, runner->series.inputs.settings, task, good);
    /* If no later run goes with the last good one, as after a change of events, start anew. */
    if (good && base && bridged->error && task->result && task->result->status == STATUS_COMPARED) {
        FOR_EACH_EVENT (event, task->result)
            VEC_PUSH(task->scope, event->warnings,
                     string_format(task->scope,
                                   "the drift leaves out the change from %s to %s, which could not "
                                   "be compared",
                                   good->commit, base->commit));
        scenario->is_cut = true;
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
    gate_turn_on(&result->gate);
    strings_add_once(scope, &result->gate.reasons, reason);
}

/* What could not be followed to the newest commit does not pass. */
static void fail_unfollowed(const BatchInputs *inputs, Task *task)
{
    const SeriesStep *step = task->owner;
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
    else if (inputs->drift_above.is_set && step->is_last_commit && step->scenario->is_cut)
        fail(task->scope, result, "the drift leaves out a step that could not be compared");
}

/* The scenario's first run against its last, with the drift's limit as the only gate. NULL before
 * the last commit, and if it fails: its error is then the task's result. */
static const Result *compare_ends(const SeriesRunner *runner, Task *task)
{
    const SeriesStep *step = task->owner;
    const BatchInputs *inputs = &runner->series.inputs;
    if (task->result->status != STATUS_COMPARED || !step->is_last_commit || step->scenario->is_cut)
        return NULL;
    Settings settings = *inputs->settings;
    settings.gates = (Gates){inputs->drift_above, .error_rate = settings.gates.error_rate};
    settings.details = (Details){0};
    Result *ends = compare_with(runner, &settings, task, step->scenario->first_good);
    if (ends->error) {
        task->result = ends;
        return NULL;
    }
    for (size_t i = 0; i <= ends->later_events && i <= task->result->later_events; i++)
        if (is_waived(&inputs->settings->gates, &task->result[i]))
            ends[i].gate = (Gate){0};
    return ends;
}

/* The drift is part of the output, so the reader can prepare that only now. */
static void deliver(SeriesRunner *runner, Task *task)
{
    const SeriesStep *step = task->owner;
    const Result *ends = compare_ends(runner, task);
    fail_unfollowed(&runner->series.inputs, task);
    history_add(task->scope, runner->history, &task->place, task->result, ends);
    runner->has_judged_last |=
        step->is_last_commit && (task->result->status == STATUS_COMPARED || task->result->error);
    runner->series.outcome->found++;
    if (runner->reader.prepare)
        runner->reader.prepare(runner->reader.context, task);
    runner->reader.finish(runner->reader.context, task);
}

/* A run that is needed later is read again: a scenario's first at the end, and its last if it comes
 * back after it went missing. */
static void forget_profile(SharedRun *run)
{
    if (run && run->profile) {
        scope_free(run->profile_scope);
        run->profile = NULL;
    }
}

static void finish(void *runner, Task *task)
{
    SeriesScenario *scenario = ((const SeriesStep *)task->owner)->scenario;
    const SharedRun *base = bridge(runner, task);
    SharedRun *run = task->runs[CANDIDATE];
    const Result *result = task->result;
    task->place.base_commit = base ? base->commit : NULL;
    task->place.skips_commits = base && run && base->position + 1 < run->position;
    if (result && !(result->status == STATUS_NEW && scenario->is_original))
        deliver(runner, task);
    bool is_good = run && result && !result->error;
    if (is_good || !run)
        forget_profile(scenario->last_good);
    if (is_good)
        run_hold(&scenario->last_good, run);
    if (!scenario->first_good)
        run_hold(&scenario->first_good, scenario->last_good);
}

void series_run(Series series, History *history, TaskReader reader)
{
    Scope *own = scope_child(series.keep);
    SeriesRunner *runner = NEW(own, SeriesRunner, 1);
    *runner = (SeriesRunner){series, history, .reader = reader};
    /* Made first, so that after a failure it is freed after the threads that use the runs. */
    Scope *runs = scope_child(own);
    runner->driver = driver_start(
        scope_child(own), (DriverPlan){series.inputs.settings, .reader = {runner, NULL, finish}});
    series_steps(runs, &runner->series, submit, runner);
    driver_drain(runner->driver);
    if (!runner->has_judged_last && batch_is_gated(&series.inputs))
        VEC_PUSH(series.keep, series.outcome->unjudged,
                 string_format(series.keep,
                               "no scenario of the last commit in %s has an earlier run to be "
                               "compared with",
                               series.folder));
    scope_free(own);
}

typedef struct {
    Scope *scope;
    Series series;
    Visitor visitor;
} SeriesLister;

static void list_step(void *context, const SeriesStep *step)
{
    const SeriesLister *lister = context;
    SharedRun *run = step->runs[CANDIDATE];
    SharedRun **base = &step->scenario->last_good;
    Scope *scratch = scope_child(lister->scope);
    Request request = series_request(scratch, &lister->series, step, *base);
    if (request.error || *base || (run && !step->scenario->is_original)) {
        lister->series.outcome->found++;
        lister->visitor.visit(lister->visitor.context, &request);
    }
    if (run && !request.error)
        run_hold(base, run);
    scope_free(scratch);
}

void series_requests(Series series, Visitor visitor)
{
    SeriesLister lister = {scope_child(series.keep), series, visitor};
    series_steps(lister.scope, &series, list_step, &lister);
    scope_free(lister.scope);
}
