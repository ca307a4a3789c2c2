/* The loop that `batch` and `rules stats` share: finding, comparing and showing progress. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/commands.h"
#include "discover/history.h"
#include "discover/records.h"

enum { PROGRESS_MILLISECONDS = 100 };

typedef struct {
    Session *session;
    Plan plan;
    Visitor next;
    size_t found, done;
    bool shows_progress;
    bool is_progress_up;
    long long last_shown;
} Walk;

static void progress_clear(Walk *walk)
{
    if (walk->is_progress_up)
        fputs("\r\x1b[K", stderr);
    walk->is_progress_up = false;
}

static void progress_show(Walk *walk)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (walk->is_progress_up && milliseconds - walk->last_shown < PROGRESS_MILLISECONDS)
        return;
    fprintf(stderr, "\rsymsift: %s compared", COUNT(walk->done));
    walk->is_progress_up = true;
    walk->last_shown = milliseconds;
}

static void prepare(void *context, Task *task)
{
    const Walk *walk = context;
    if (walk->plan.prepare)
        walk->plan.prepare(walk->plan.context, task);
}

static bool finish(void *context, Task *task)
{
    Walk *walk = context;
    Session *session = walk->session;
    if (task->result->error || result_failed_gate(task->result) ||
        (walk->is_progress_up && task->output.length && output_is_stderr(session->output)))
        progress_clear(walk);
    session_account(session, task->result,
                    session->options.format == FORMAT_TEXT && task->output.length);
    output_write(session->output, &task->output);
    walk->done++;
    if (walk->shows_progress)
        progress_show(walk);
    return walk->plan.finish(walk->plan.context, task);
}

static void found(void *context, const Request *request)
{
    Walk *walk = context;
    walk->found++;
    /* With no reader left, only a gate gives a reason to go on. */
    if (!walk->session->output->is_closed || gates_are_on(&walk->session->settings.gates))
        walk->next.visit(walk->next.context, request);
}

void walk_history(Session *session, const Plan *plan, Visitor visitor)
{
    const Options *options = &session->options;
    if (!options->operands.count == !options->records)
        scope_fail(session->scope, "give either the paths of a history, or --records FILE");
    Scope *scope = scope_child(session->scope);
    Walk *walk = NEW(scope, Walk, 1);
    *walk =
        (Walk){session, plan ? *plan : (Plan){0}, visitor, .shows_progress = isatty(STDERR_FILENO)};
    Workers *workers = plan ? workers_start(scope_child(scope),
                                            (Plan){&session->settings, NULL, walk, prepare, finish})
                            : NULL;
    if (workers)
        walk->next = workers_visitor(workers);
    History history = {{found, walk}, options->baseline, 0};
    if (options->records)
        records_walk(source_open(scope_child(scope), options->records), history.visitor);
    for (size_t i = 0; i < options->operands.count; i++)
        history_walk(scope, &history, options->operands.items[i]);
    if (workers)
        workers_drain(workers);
    progress_clear(walk);
    const char *lone =
        string_format(scope, "%s profile%s had no partner; pair such profiles with --records",
                      COUNT(history.lone_profiles), PLURAL(history.lone_profiles));
    if (!walk->found)
        scope_fail_at(scope, options->records ? options->records : options->operands.items[0], 0,
                      "nothing to compare%s%s", history.lone_profiles ? ": " : " was found",
                      history.lone_profiles ? lone : "");
    if (history.lone_profiles)
        diagnose(scope, "note: %s", lone);
    scope_free(scope);
}
