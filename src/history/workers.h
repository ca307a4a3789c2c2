/* Runs comparisons on several threads, and hands them back in the order that they were given.
 * Only a few are under way at once, so memory does not grow with their number. */
#ifndef SYMSIFT_HISTORY_WORKERS_H
#define SYMSIFT_HISTORY_WORKERS_H

#include "compare/settings.h"
#include "history/place.h"

typedef struct {
    Scope *scope; /* Owns the task. */
    Request request;
    void *attachment; /* For a plan that has its own way to compare. */
    Result *result;
    HistoryPlace place; /* Set by a batch. */
    Text output;
    bool is_done;
    bool has_failed;
} Task;

typedef struct {
    const Settings *settings;
    const Renames *precedents; /* Renames that other scenarios were sure of; may be NULL. */
    void *context;
    /* On a worker's thread, after the comparison; may be NULL. */
    void (*prepare)(void *context, Task *task);
    /* On the caller's thread, in order. Returns true to keep the task's scope, which is then freed
     * with the scope that the workers were started in. */
    bool (*finish)(void *context, Task *task);
    /* On a worker's thread, in place of comparing the request; may be NULL. Tasks start in order.
     */
    Result *(*compare)(void *context, Task *task);
} Plan;

typedef struct Workers Workers;

/* The threads end with the scope. */
Workers *workers_start(Scope *scope, Plan plan);
/* An empty task, to fill in and submit. */
Task *workers_new_task(Workers *workers);
void workers_submit(Workers *workers, Task *task);
/* A visitor that queues each request. */
Visitor workers_visitor(Workers *workers);
/* Finishes all that is queued. */
void workers_drain(Workers *workers);

#endif
