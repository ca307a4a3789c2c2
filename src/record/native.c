#include "record/native.h"

#include <time.h>
#include <unistd.h>

#include "base/count.h"
#include "record/process.h"

enum { MOST_PRINTED_BYTES = 256 << 20 };

typedef struct {
    NativeRun *run;
    pid_t pid; /* 0 once it has ended. */
    Text printed;
} Watch;

static void follow_process(const ProcessEvent *event)
{
    Watch *watch = event->owner;
    if (event->change == PROCESS_ENDED && event->pid == watch->pid) {
        watch->run->status = event->status;
        watch->pid = 0;
    }
}

static void take_printed(Scope *scope, Watch *watch, int reader)
{
    char bytes[1 << 16];
    for (ssize_t length; (length = read(reader, bytes, sizeof bytes)) > 0;) {
        text_add_bytes(&watch->printed, bytes, (size_t)length);
        if (watch->printed.length > MOST_PRINTED_BYTES)
            scope_fail(scope, "%s prints without end", watch->run->label);
    }
}

static void run_within(Scope *scope, void *context)
{
    Watch *watch = context;
    NativeRun *run = watch->run;
    Strings environment = {0};
    for (char **variable = environ; *variable; variable++)
        VEC_PUSH(scope, environment, *variable);
    const RunOutput *kept = run_output_open(scope);
    Launch launch = {run->words, environment, run->output->writer,
                     .standard_output = run->keeps_stdout ? kept->writer : 0};
    interrupts_hold(scope);
    ProcessTracer *tracer = tracer_new(scope, follow_process);
    watch->pid = tracer_start(tracer, launch, watch);
    for (time_t start = time(NULL); watch->pid;) {
        if (run->timeout && time(NULL) - start > run->timeout)
            scope_fail(scope, "%s took longer than --timeout %s; no runs were kept", run->label,
                       COUNT(run->timeout));
        struct pollfd files[] = {{0}, {run->output->reader, POLLIN, 0}, {kept->reader, POLLIN, 0}};
        tracer_wait(tracer, files, LENGTH_OF(files));
        run_output_take(run->output);
        take_printed(scope, watch, kept->reader);
    }
}

void native_run(Scope *scope, NativeRun *run)
{
    run->output = run_output_open(scope);
    Watch watch = {run, .printed = {.scope = scope}};
    Scope *work = scope_child(scope);
    const char *error =
        scope_try(work, run_within, &watch) ? NULL : string_copy(scope, scope_error(work));
    scope_free(work);
    if (error)
        scope_fail(scope, "%s", error);
    run->printed = text_string(&watch.printed);
}
