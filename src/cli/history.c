/* The commands over a history: batch, with --list, --against and --follow; thresholds; and rules
 * stats. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "authoring/against.h"
#include "authoring/stats.h"
#include "cli/commands.h"
#include "discover/records.h"
#include "history/batch.h"
#include "render/history_json.h"
#include "render/rules_json.h"
#include "report/events.h"
#include "report/history.h"

enum { PROGRESS_MILLISECONDS = 100 };

/* A command's way through a history. */
typedef struct {
    Session *session;
    History *history;
    bool writes_results; /* Each as it comes. */
    /* Those of these that are not NULL take each result. */
    HistoryReport *report;
    Reviewer *reviewer;
    RuleCounter *counter;

    BatchOutcome outcome;
    bool shows_progress, is_progress_up;
    long long last_shown;
} Walk;

static void progress_clear(Walk *walk)
{
    if (walk->is_progress_up)
        fputs("\r\x1b[K", stderr);
    walk->is_progress_up = false;
}

static void progress_show(Walk *walk, const Task *task)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (walk->is_progress_up && milliseconds - walk->last_shown < PROGRESS_MILLISECONDS)
        return;
    fprintf(stderr, "\rsymsift: %s",
            history_progress_words(task->scope, walk->history->step_count, &task->place));
    walk->is_progress_up = true;
    walk->last_shown = milliseconds;
}

static void prepare(void *context, Task *task)
{
    const Session *session = ((const Walk *)context)->session;
    render_batch_item(&task->output, task->result, session->options.format, &session->style);
}

static void finish(void *context, Task *task)
{
    Walk *walk = context;
    Session *session = walk->session;
    const Result *result = task->result;
    /* Whatever else goes to the terminal must not land behind the progress. */
    if (walk->is_progress_up &&
        (result->status != STATUS_COMPARED || events_gate_verdict(result) > GATE_PASSED ||
         (task->output.length && output_is_stderr(session->output))))
        progress_clear(walk);
    session_account(session, result,
                    session->options.format->medium == MEDIUM_TERMINAL && task->output.length);
    output_write(session->output, &task->output);
    if (walk->report)
        history_report_count(walk->report, result);
    if (walk->reviewer)
        reviewer_add(walk->reviewer, result);
    if (walk->counter)
        rule_counter_add(walk->counter, result);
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

static void diagnose_all(Scope *scope, const char *kind, const Strings *messages)
{
    for (size_t i = 0; i < messages->count; i++)
        diagnose(scope, "%s: %s", kind, messages->items[i]);
}

static void attempt_walk(Scope *scope, void *context)
{
    Walk *walk = context;
    BatchInputs inputs = inputs_of(walk->session);
    walk->outcome = batch_run(scope, &inputs, walk->history,
                              (TaskReader){walk, walk->writes_results ? prepare : NULL, finish});
}

static const Walk *walk_history(Session *session, Walk given, HistoryNeeds needs)
{
    Scope *scope = session->scope;
    /* After a failure the threads go on until their scope is freed, so this is not on the stack. */
    Walk *walk = NEW(scope, Walk, 1);
    *walk = given;
    needs.is_series = session->options.is_series;
    walk->session = session;
    walk->history = history_new(scope, needs);
    walk->shows_progress = isatty(STDERR_FILENO);
    bool is_done = scope_try(scope, attempt_walk, walk);
    progress_clear(walk);
    if (!is_done)
        scope_fail(scope, "%s", scope_error(scope));
    diagnose_all(scope, "note", &walk->outcome.notes);
    return walk;
}

static void list_request(void *context, const Request *request)
{
    Session *session = context;
    Text line = {.scope = scope_child(session->scope)};
    record_write(&line, request);
    output_write(session->output, &line);
    if (request->error) {
        diagnose(line.scope, "%s", request->error);
        session_raise(session, EXIT_TROUBLE);
    }
    scope_free(line.scope);
}

static void batch_records(Session *session)
{
    BatchInputs inputs = inputs_of(session);
    BatchOutcome outcome =
        batch_list(session->scope, &inputs, (Visitor){list_request, .context = session});
    diagnose_all(session->scope, "note", &outcome.notes);
}

static void batch_against(Session *session)
{
    const Options *options = &session->options;
    Reviewer *reviewer = reviewer_new(session->scope, session->settings.rules, options->against);
    walk_history(session, (Walk){.reviewer = reviewer}, (HistoryNeeds){0});
    const Review *review = reviewer_finish(reviewer);
    bool misses_some = review->lost.count && !options->gates.allows_missing;
    if (misses_some)
        diagnose(session->scope, "%s", review_lost_words(session->scope, review));
    /* Here a gate only words the verdicts: that old reports fail it says nothing of the rules. */
    if (session->exit != EXIT_TROUBLE)
        session->exit = review_drops_cost(review) || misses_some ? EXIT_GATE_FAILED : EXIT_DONE;
    if (options->format->is_json)
        render_review_json(&session->out, review, session->settings.rules->digest);
    else
        review_document(session_document(session), review);
}

static void write_report(Session *session, const HistoryReport *report)
{
    const char *note = followed_note(session->scope, report);
    if (note)
        diagnose(session->scope, "note: %s", note);
    if (session->options.format->write_document)
        history_document(session_document(session), report);
    else if (report->followed)
        render_followed_json(&session->out, report->followed, session->settings.rules->digest);
}

static void batch_results(Session *session)
{
    const Options *options = &session->options;
    Text header = {.scope = session->scope};
    text_add(&header, options->format->header ? options->format->header : "");
    output_write(session->output, &header);
    HistoryReport *report = NEW(session->scope, HistoryReport, 1);
    const Walk *walk =
        walk_history(session, (Walk){.writes_results = !options->follow, report},
                     (HistoryNeeds){.keeps_points = options->format->medium == MEDIUM_PAGE,
                                    .follow = options->follow,
                                    .summarise = step_summarise});
    diagnose_all(session->scope, "gate failed", &walk->outcome.unjudged);
    session_raise(session, walk->outcome.unjudged.count ? EXIT_GATE_FAILED : EXIT_DONE);
    report->history = walk->history;
    report->followed = options->follow ? follower_finish(walk->history->follower) : NULL;
    write_report(session, report);
}

void command_batch(Session *session)
{
    session->has_scenarios = !session->options.lists;
    if (session->options.against)
        batch_against(session);
    else if (session->options.lists)
        batch_records(session);
    else
        batch_results(session);
}

void command_thresholds(Session *session)
{
    const Walk *walk = walk_history(session, (Walk){0},
                                    (HistoryNeeds){.keeps_points = true, .keeps_functions = true});
    const char *warning = thresholds_derive(&session->out, walk->history);
    if (warning)
        diagnose(session->scope, "warning: %s", warning);
}

void command_stats(Session *session)
{
    RuleCounter *counter = rule_counter_new(session->scope, session->settings.rules);
    walk_history(session, (Walk){.counter = counter}, (HistoryNeeds){0});
    const RuleStats *stats = rule_counter_finish(counter);
    if (session->options.format->is_json)
        render_rule_stats_json(&session->out, stats, session->settings.rules->digest);
    else
        report_rule_stats(session_document(session), stats);
}
