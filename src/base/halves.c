#include "base/halves.h"

#include <pthread.h>

typedef struct {
    Scope *scope;
    HalfWork *work;
    void *context;
    size_t number;
    bool is_done;
} Half;

static void half_work(Scope *scope, void *context)
{
    const Half *half = context;
    half->work(scope, half->context, half->number);
}

static void *half_try(void *context)
{
    Half *half = context;
    half->is_done = scope_try(half->scope, half_work, half);
    return NULL;
}

void halves_run(Scope *scope, bool in_parallel, HalfWork *work, void *context)
{
    if (!in_parallel) {
        work(scope, context, 0);
        work(scope, context, 1);
        return;
    }
    Half halves[] = {{scope_child(scope), work, context, 0, false},
                     {scope_child(scope), work, context, 1, false}};
    pthread_t thread;
    bool has_thread = pthread_create(&thread, NULL, half_try, &halves[1]) == 0;
    half_try(&halves[0]);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        half_try(&halves[1]);
    for (size_t i = 0; i < LENGTH_OF(halves); i++) {
        if (scope_ran_out(halves[i].scope) && !halves[i].is_done)
            scope_need(scope, NULL);
        if (!halves[i].is_done)
            scope_fail(scope, "%s", scope_error(halves[i].scope));
    }
}
