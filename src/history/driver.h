/* The one driver of suites, batches and series. It runs comparisons on several threads, and hands
 * them back in the order that they were given. Only a few are under way at once, so memory does not
 * grow with their number. */
#ifndef SYMSIFT_HISTORY_DRIVER_H
#define SYMSIFT_HISTORY_DRIVER_H

#include "compare/settings.h"
#include "history/store.h"

/* A run that is read once for two comparisons: first as a candidate, and then as a base. */
typedef struct {
    Scope *scope;
    Request request; /* With only a candidate. */
    const char *commit;
    size_t position; /* Of the commit, among all that the order names. */
    size_t holders;
    Scope *profile_scope;
    const Profile *profile; /* NULL if it is unreadable, and scope_error() then says why. */
    bool is_read;           /* Or found to be unreadable. */
} SharedRun;

/* Lets go of the run in `holder`, and holds this one there. Either may be NULL. A run is freed once
 * nothing holds it. Only for the caller's thread. */
void run_hold(SharedRun **holder, SharedRun *run);

/* One comparison, on its way through the driver. */
typedef struct {
    Scope *scope; /* Owns the task. */
    Request request;
    HistoryPlace place;
    /* In a series. The base must have been the candidate of an earlier task. If it is unreadable,
     * the task gets no result. */
    SharedRun *runs[SIDES];
    void *owner; /* For whoever submits the task. */
    Result *result;
    Text output; /* For the reader. */
    bool is_done, has_failed;
} Task;

typedef struct {
    void *context;
    /* On any thread, once the result is complete; may be NULL. */
    void (*prepare)(void *context, Task *task);
    /* On the caller's thread, in order. */
    void (*finish)(void *context, Task *task);
} TaskReader;

typedef struct {
    const Settings *settings;
    TaskReader reader;
    const Renames *precedents; /* Renames that other scenarios were sure of; may be NULL. */
    History *history;          /* Takes each result before the reader finishes it; may be NULL. */
    /* Owns the tasks, and must outlive the driver. If it is NULL, each is freed once finished. */
    Scope *keep;
} DriverPlan;

typedef struct Driver Driver;

/* The threads end with the scope. A failure can leave them running until then, so what the plan
 * points to must not be on the stack. */
Driver *driver_start(Scope *scope, DriverPlan plan);
/* Queues a copy of the request. */
void driver_add(Driver *driver, const Request *request);
/* The same in two parts: an empty task, which the caller fills in and submits. */
Task *driver_new_task(Driver *driver);
void driver_submit(Driver *driver, Task *task);
/* Finishes all that is queued. */
void driver_drain(Driver *driver);

/* A further comparison, at once and on the caller's thread. Either run may be NULL. One whose
 * profile was freed is read again. */
Result *driver_compare(Driver *driver, Scope *keep, const Settings *settings, Request request,
                       const SharedRun *base, const SharedRun *candidate);

#endif
