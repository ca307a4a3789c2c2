#include "history/workers.h"

#include <pthread.h>

#include "compare/comparison.h"

enum { TASKS_PER_THREAD = 8 };

struct Workers {
    Scope *scope;
    Plan plan;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_cond_t has_result;
    VEC(pthread_t) threads;
    Task **ring;
    size_t ring_size;
    size_t queued, started, finished; /* Running counts; each is a place in the ring. */
    size_t awaited;                   /* The caller sleeps until this task is done. */
    bool is_stopping;
};

typedef struct {
    const Plan *plan;
    Task *task;
} Job;

static void job_run(Scope *scope, void *context)
{
    const Job *job = context;
    const Plan *plan = job->plan;
    Task *task = job->task;
    task->result = plan->compare
                       ? plan->compare(plan->context, task)
                       : comparison_try(scope, plan->settings, &task->request, plan->precedents);
    if (plan->prepare)
        plan->prepare(plan->context, task);
}

static void task_run(const Plan *plan, Task *task)
{
    task->has_failed = !scope_try(task->scope, job_run, &(Job){plan, task});
}

static void *worker_main(void *context)
{
    Workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    while (!workers->is_stopping) {
        if (workers->started == workers->queued) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        size_t number = workers->started++;
        Task *task = workers->ring[number % workers->ring_size];
        pthread_mutex_unlock(&workers->lock);
        task_run(&workers->plan, task);
        pthread_mutex_lock(&workers->lock);
        task->is_done = true;
        if (number == workers->awaited)
            pthread_cond_signal(&workers->has_result);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static void workers_stop(void *resource)
{
    Workers *workers = resource;
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->threads.count; i++)
        pthread_join(workers->threads.items[i], NULL);
}

Workers *workers_start(Scope *scope, Plan plan)
{
    size_t jobs = plan.settings->jobs;
    Workers *workers = NEW(scope, Workers, 1);
    *workers = (Workers){scope,
                         plan,
                         PTHREAD_MUTEX_INITIALIZER,
                         PTHREAD_COND_INITIALIZER,
                         PTHREAD_COND_INITIALIZER,
                         {NEW(scope, pthread_t, jobs), 0, jobs},
                         NEW(scope, Task *, jobs * TASKS_PER_THREAD),
                         .ring_size = jobs * TASKS_PER_THREAD};
    scope_defer(scope, workers_stop, workers);
    /* With one job, or if no thread can be had, the caller does the work itself. */
    while (jobs > 1 && workers->threads.count < jobs &&
           pthread_create(&workers->threads.items[workers->threads.count], NULL, worker_main,
                          workers) == 0)
        workers->threads.count++;
    return workers;
}

static Task *await(Workers *workers, size_t number)
{
    Task *task = workers->ring[number % workers->ring_size];
    pthread_mutex_lock(&workers->lock);
    workers->awaited = number;
    while (!task->is_done)
        pthread_cond_wait(&workers->has_result, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static void task_finish(const Workers *workers, Task *task)
{
    if (task->has_failed)
        scope_fail(workers->scope, "%s", scope_error(task->scope));
    if (!workers->plan.finish(workers->plan.context, task))
        scope_free(task->scope);
}

/* Waiting for several at once wakes the caller, and so displaces a worker, less often. */
static void finish_until(Workers *workers, size_t end)
{
    if (workers->finished < end)
        await(workers, end - 1);
    while (workers->finished < end)
        task_finish(workers, await(workers, workers->finished++));
}

Task *workers_new_task(Workers *workers)
{
    if (workers->queued - workers->finished == workers->ring_size)
        finish_until(workers, workers->finished + workers->ring_size / 2);
    Scope *scope = scope_child(workers->scope);
    Task *task = NEW(scope, Task, 1);
    *task = (Task){scope, .output = {.scope = scope}};
    return task;
}

void workers_submit(Workers *workers, Task *task)
{
    if (!workers->threads.count) {
        task_run(&workers->plan, task);
        task_finish(workers, task);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->ring[workers->queued++ % workers->ring_size] = task;
    pthread_cond_signal(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
}

static void submit(void *context, const Request *request)
{
    Task *task = workers_new_task(context);
    task->request = request_copy(task->scope, request);
    workers_submit(context, task);
}

Visitor workers_visitor(Workers *workers)
{
    return (Visitor){submit, workers};
}

void workers_drain(Workers *workers)
{
    finish_until(workers, workers->queued);
}
