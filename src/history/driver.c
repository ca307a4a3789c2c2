#include "history/driver.h"

#include <pthread.h>

#include "compare/comparison.h"

enum { TASKS_PER_THREAD = 8 };

/* What one thread keeps from each comparison to the next. */
typedef struct {
    Driver *driver;
    NameTable *names;
    pthread_t thread;
    Task *task; /* The one in hand. */
} Worker;

struct Driver {
    Scope *scope;
    DriverPlan plan;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_read, has_result;
    Worker caller;
    VEC(Worker) threads;
    Task **ring;
    size_t ring_size;
    size_t queued, started, finished; /* Running counts; each is a place in the ring. */
    size_t awaited;                   /* The caller sleeps until this task is done. */
    size_t added;
    bool is_stopping;
};

void run_hold(SharedRun **holder, SharedRun *run)
{
    if (run)
        run->holders++;
    if (*holder && !--(*holder)->holders)
        scope_free((*holder)->scope);
    *holder = run;
}

static Worker worker_new(Driver *driver)
{
    return (Worker){driver, .names = name_table_new(scope_child(driver->scope))};
}

static Result *worker_compare(const Worker *worker, Scope *keep, const Settings *settings,
                              Request request, const SharedRun *base, const SharedRun *candidate)
{
    if (candidate && !candidate->profile)
        request.error = scope_error(candidate->scope);
    ProfilePair loaded = {{base ? base->profile : NULL, candidate ? candidate->profile : NULL}};
    return comparison_try(keep, (Comparison){settings, &request, worker->driver->plan.precedents,
                                             .names = worker->names, .loaded = loaded});
}

Result *driver_compare(Driver *driver, Scope *keep, const Settings *settings, Request request,
                       const SharedRun *base, const SharedRun *candidate)
{
    return worker_compare(&driver->caller, keep, settings, request, base, candidate);
}

static void read_candidate(Scope *scope, void *context)
{
    const Worker *worker = context;
    SharedRun *run = worker->task->runs[CANDIDATE];
    if (run->request.error)
        scope_fail(scope, "%s", run->request.error);
    run->profile_scope = scope_child(scope);
    run->profile = load_side(run->profile_scope, &run->request, CANDIDATE,
                             settings_reading(worker->driver->plan.settings));
}

/* Tasks start in order, so the one that reads the base is already under way. */
static void read_runs(Worker *worker)
{
    Driver *driver = worker->driver;
    SharedRun *const *runs = worker->task->runs;
    if (runs[CANDIDATE])
        scope_try(runs[CANDIDATE]->scope, read_candidate, worker);
    pthread_mutex_lock(&driver->lock);
    if (runs[CANDIDATE])
        runs[CANDIDATE]->is_read = true;
    pthread_cond_broadcast(&driver->has_read);
    while (runs[BASE] && !runs[BASE]->is_read)
        pthread_cond_wait(&driver->has_read, &driver->lock);
    pthread_mutex_unlock(&driver->lock);
}

static void compare_task(Scope *scope, void *context)
{
    Worker *worker = context;
    const DriverPlan *plan = &worker->driver->plan;
    Task *task = worker->task;
    if (task->runs[BASE] || task->runs[CANDIDATE])
        read_runs(worker);
    if (task->runs[BASE] && !task->runs[BASE]->profile)
        return;
    task->result = worker_compare(worker, scope, plan->settings, task->request, task->runs[BASE],
                                  task->runs[CANDIDATE]);
    if (plan->reader.prepare)
        plan->reader.prepare(plan->reader.context, task);
}

static void worker_run(Worker *worker, Task *task)
{
    worker->task = task;
    task->has_failed = !scope_try(task->scope, compare_task, worker);
}

static void *worker_main(void *worker)
{
    Driver *driver = ((Worker *)worker)->driver;
    pthread_mutex_lock(&driver->lock);
    while (!driver->is_stopping) {
        if (driver->started == driver->queued) {
            pthread_cond_wait(&driver->has_work, &driver->lock);
            continue;
        }
        size_t number = driver->started++;
        Task *task = driver->ring[number % driver->ring_size];
        pthread_mutex_unlock(&driver->lock);
        worker_run(worker, task);
        pthread_mutex_lock(&driver->lock);
        task->is_done = true;
        if (number == driver->awaited)
            pthread_cond_signal(&driver->has_result);
    }
    pthread_mutex_unlock(&driver->lock);
    return NULL;
}

static void driver_stop(void *resource)
{
    Driver *driver = resource;
    pthread_mutex_lock(&driver->lock);
    driver->is_stopping = true;
    pthread_cond_broadcast(&driver->has_work);
    pthread_mutex_unlock(&driver->lock);
    for (size_t i = 0; i < driver->threads.count; i++)
        pthread_join(driver->threads.items[i].thread, NULL);
}

Driver *driver_start(Scope *scope, DriverPlan plan)
{
    size_t jobs = plan.settings->jobs;
    Driver *driver = NEW(scope, Driver, 1);
    *driver = (Driver){scope,
                       plan,
                       PTHREAD_MUTEX_INITIALIZER,
                       PTHREAD_COND_INITIALIZER,
                       PTHREAD_COND_INITIALIZER,
                       PTHREAD_COND_INITIALIZER,
                       .threads = {NEW(scope, Worker, jobs), 0, jobs},
                       .ring = NEW(scope, Task *, jobs * TASKS_PER_THREAD),
                       .ring_size = jobs * TASKS_PER_THREAD};
    driver->caller = worker_new(driver);
    scope_defer(scope, driver_stop, driver);
    /* With one job, or if no thread can be had, the caller does the work itself. */
    for (; jobs > 1 && driver->threads.count < jobs; driver->threads.count++) {
        Worker *worker = &driver->threads.items[driver->threads.count];
        *worker = worker_new(driver);
        if (pthread_create(&worker->thread, NULL, worker_main, worker) != 0)
            break;
    }
    return driver;
}

static Task *await(Driver *driver, size_t number)
{
    Task *task = driver->ring[number % driver->ring_size];
    pthread_mutex_lock(&driver->lock);
    driver->awaited = number;
    while (!task->is_done)
        pthread_cond_wait(&driver->has_result, &driver->lock);
    pthread_mutex_unlock(&driver->lock);
    return task;
}

static void finish_task(const Driver *driver, Task *task)
{
    const DriverPlan *plan = &driver->plan;
    if (task->has_failed)
        scope_fail(driver->scope, "%s", scope_error(task->scope));
    if (plan->history)
        history_add(task->scope, plan->history, &task->place, task->result, NULL);
    plan->reader.finish(plan->reader.context, task);
    for (Side side = BASE; side < SIDES; side++)
        run_hold(&task->runs[side], NULL);
    if (!plan->keep)
        scope_free(task->scope);
}

/* Waiting for several at once wakes the caller, and so displaces a worker, less often. */
static void finish_until(Driver *driver, size_t end)
{
    if (driver->finished < end)
        await(driver, end - 1);
    while (driver->finished < end)
        finish_task(driver, await(driver, driver->finished++));
}

Task *driver_new_task(Driver *driver)
{
    if (driver->queued - driver->finished == driver->ring_size)
        finish_until(driver, driver->finished + driver->ring_size / 2);
    Scope *scope = scope_child(driver->plan.keep ? driver->plan.keep : driver->scope);
    Task *task = NEW(scope, Task, 1);
    *task = (Task){scope, .output = {.scope = scope}};
    return task;
}

void driver_submit(Driver *driver, Task *task)
{
    if (!driver->threads.count) {
        worker_run(&driver->caller, task);
        finish_task(driver, task);
        return;
    }
    pthread_mutex_lock(&driver->lock);
    driver->ring[driver->queued++ % driver->ring_size] = task;
    pthread_cond_signal(&driver->has_work);
    pthread_mutex_unlock(&driver->lock);
}

/* Where none is stated, a file's name is the scenario, as for thresholds. The two files of a pair
 * must agree on it, or else they are named for their sides or their commits. */
static const char *scenario_of(const Request *request)
{
    if (request->scenario || request->path)
        return request->scenario ? request->scenario : path_base(request->path);
    const Strings *sides = request->sides;
    if (!sides[BASE].count || !sides[CANDIDATE].count)
        return "";
    const char *name = path_base(sides[CANDIDATE].items[0]);
    const char *base = path_base(sides[BASE].items[0]);
    const char *rest = string_starts(base, name) ? base + strlen(name) : NULL;
    bool agree = rest && (!*rest || string_equal(rest, ".old") || string_starts(rest, ".base@"));
    return agree ? name : "";
}

void driver_add(Driver *driver, const Request *request)
{
    Task *task = driver_new_task(driver);
    task->request = request_copy(task->scope, request);
    const char *scenario = scenario_of(&task->request);
    task->place = (HistoryPlace){driver->added++, scenario, .track = scenario};
    driver_submit(driver, task);
}

void driver_drain(Driver *driver)
{
    finish_until(driver, driver->queued);
}
