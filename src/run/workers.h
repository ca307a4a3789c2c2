/* Runs comparisons on several threads, and hands them back in the order that they were given.
 * Only a few are under way at once, so memory does not grow with their number. */
#ifndef SYMSIFT_RUN_WORKERS_H
#define SYMSIFT_RUN_WORKERS_H

#include "run/settings.h"

typedef struct {
    Scope *scope; /* Owns the task. */
    Request request;
    const Result *result;
    Text output;
    bool is_done;
} Task;

typedef struct {
    const Settings *settings;
    const Renames *hints;
    void *context;
    /* On a worker's thread, after the comparison; may be NULL. */
    void (*prepare)(void *context, Task *task);
    /* On the caller's thread, in order. Returns true to keep the task's scope, which is then freed
     * with the scope that the workers were started in. */
    bool (*finish)(void *context, Task *task);
} Plan;

typedef struct Workers Workers;

/* The threads end with the scope. */
Workers *workers_start(Scope *scope, Plan plan);
/* A visitor that queues each request. */
Visitor workers_visitor(Workers *workers);
/* Finishes all that is queued. */
void workers_drain(Workers *workers);

#endif
