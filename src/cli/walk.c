/* What the commands over a history share: their options, the exit status, and progress. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/commands.h"
#include "history/batch_report.h"
#include "report/events.h"

enum { PROGRESS_MILLISECONDS = 100 };

typedef struct {
    Session *session;
    BatchReader reader;
    size_t done;
    bool shows_progress;
    bool is_progress_up;
    long long last_shown;
} HistoryWalk;

static void progress_clear(HistoryWalk *walk)
{
    if (walk->is_progress_up)
        fputs("\r\x1b[K", stderr);
    walk->is_progress_up = false;
}

static void progress_show(HistoryWalk *walk, const Task *task)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (walk->is_progress_up && milliseconds - walk->last_shown < PROGRESS_MILLISECONDS)
        return;
    fprintf(stderr, "\rsymsift: %s", batch_progress_words(task->scope, walk->done, &task->place));
    walk->is_progress_up = true;
    walk->last_shown = milliseconds;
}

static void prepare(void *context, Task *task)
{
    const HistoryWalk *walk = context;
    if (walk->reader.prepare)
        walk->reader.prepare(walk->reader.context, task);
}

static void finish(void *context, Task *task)
{
    HistoryWalk *walk = context;
    Session *session = walk->session;
    /* Whatever else goes to the terminal must not land behind the progress. */
    if (walk->is_progress_up && (task->result->status != STATUS_COMPARED ||
                                 events_gate_verdict(task->result) > GATE_PASSED ||
                                 (task->output.length && output_is_stderr(session->output))))
        progress_clear(walk);
    session_account(session, task->result,
                    session->options.format->medium == MEDIUM_TERMINAL && task->output.length);
    output_write(session->output, &task->output);
    walk->reader.finish(walk->reader.context, task);
    walk->done++;
    if (walk->shows_progress)
        progress_show(walk, task);
}

static BatchInputs inputs_of(const Session *session)
{
    const Options *options = &session->options;
    BatchInputs inputs = {&session->settings,   options->operands,
                          options->records,     options->baseline,
                          options->order,       options->is_series,
                          options->has_runs,    options->pairs_scenarios,
                          options->drift_above, NULL};
    /* With no reader left, only a gate gives a reason to go on. */
    inputs.stops = batch_is_gated(&inputs) ? NULL : &session->output->is_closed;
    return inputs;
}

static void diagnose_notes(Scope *scope, const Strings *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        diagnose(scope, "note: %s", notes->items[i]);
}

typedef struct {
    BatchInputs inputs;
    HistoryWalk walk;
    BatchOutcome outcome;
} WalkAttempt;

static void attempt_walk(Scope *scope, void *context)
{
    WalkAttempt *attempt = context;
    attempt->outcome =
        batch_run(scope, &attempt->inputs, (BatchReader){&attempt->walk, prepare, finish});
}

BatchOutcome walk_history(Session *session, BatchReader reader)
{
    WalkAttempt *attempt = NEW(session->scope, WalkAttempt, 1);
    attempt->inputs = inputs_of(session);
    attempt->walk = (HistoryWalk){session, reader, .shows_progress = isatty(STDERR_FILENO)};
    bool is_done = scope_try(session->scope, attempt_walk, attempt);
    progress_clear(&attempt->walk);
    if (!is_done)
        scope_fail(session->scope, "%s", scope_error(session->scope));
    diagnose_notes(session->scope, &attempt->outcome.notes);
    return attempt->outcome;
}

void walk_list(Session *session, Visitor visitor)
{
    BatchInputs inputs = inputs_of(session);
    BatchOutcome outcome = batch_list(session->scope, &inputs, visitor);
    diagnose_notes(session->scope, &outcome.notes);
}
