#include "render/batch.h"
#include "cli/commands.h"
#include "discover/records.h"
#include "history/follow.h"

typedef struct {
    const Session *session;
    BatchReport report;
    Timeline *timeline;
    Follower *follower;
} Batch;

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

static void prepare(void *context, Task *task)
{
    const Session *session = ((const Batch *)context)->session;
    if (!session->options.follow)
        render_batch_item(&task->output, task->result, session->options.format, &session->style);
}

static void finish(void *context, Task *task)
{
    Batch *batch = context;
    batch_report_count(&batch->report, task->result);
    if (batch->timeline)
        timeline_add(batch->timeline, &task->place, task->result);
    if (batch->follower)
        follower_add(batch->follower, &task->place, task->result);
}

static Batch *batch_begin(Session *session)
{
    const Options *options = &session->options;
    Scope *scope = session->scope;
    Batch *batch = NEW(scope, Batch, 1);
    batch->session = session;
    if (options->follow)
        batch->follower = follower_new(scope_child(scope), options->follow);
    if (options->format->medium == MEDIUM_PAGE) {
        batch->report.timeline = batch->timeline = NEW(scope, Timeline, 1);
        batch->timeline->by_track.scope = scope;
    }
    if (options->format->header) {
        Text header = {.scope = scope};
        text_add(&header, options->format->header);
        output_write(session->output, &header);
    }
    return batch;
}

void command_batch(Session *session)
{
    if (session->options.against) {
        command_against(session);
        return;
    }
    if (session->options.lists) {
        walk_list(session, (Visitor){list_request, session});
        return;
    }
    Batch *batch = batch_begin(session);
    BatchReport *report = &batch->report;
    BatchOutcome outcome = walk_history(session, (BatchReader){batch, prepare, finish});
    for (size_t i = 0; i < outcome.unjudged.count; i++) {
        diagnose(session->scope, "gate failed: %s", outcome.unjudged.items[i]);
        session_raise(session, EXIT_GATE_FAILED);
    }
    report->drifts = outcome.drifts;
    if (batch->timeline)
        timeline_finish(batch->timeline);
    report->followed = batch->follower ? follower_finish(batch->follower) : NULL;
    const char *note = report->followed ? followed_note(session->scope, report->followed) : NULL;
    if (note)
        diagnose(session->scope, "note: %s", note);
    render_batch_end(&session->out, report, session->options.format, &session->style,
                     session->settings.rules->digest);
}
