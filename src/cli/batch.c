#include "cli/commands.h"
#include "discover/records.h"
#include "render/history.h"
#include "render/json.h"
#include "render/terminal.h"
#include "report/verdict.h"
#include "run/follow.h"

typedef struct {
    Session *session;
    Follower *follower;
    Points points;
    size_t counts[VERDICTS];
    size_t comparisons;
    size_t false_alarms; /* The raw change was a rise, and the judged one was not. */
    size_t masked;       /* The other way round. */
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
    if (session->options.follow)
        return;
    if (session->options.format == FORMAT_JSON)
        render_json(&task->output, task->result);
    else if (session->options.format == FORMAT_CSV)
        render_csv(&task->output, task->result);
    else if (session->options.format == FORMAT_TEXT)
        render_text_line(&task->output, task->result, &session->style);
    if (session->options.format == FORMAT_TEXT && session->style.shows_all &&
        task->result->status == STATUS_COMPARED) {
        render_text(&task->output, task->result, &session->style);
        text_add(&task->output, "\n");
    }
}

static bool finish(void *context, Task *task)
{
    Batch *batch = context;
    Scope *scope = batch->session->scope;
    const Result *result = task->result;
    batch->counts[verdict_of(result)]++;
    batch->false_alarms += result->totals.delta > 0 && result_judged(result) <= 0;
    batch->masked += result->totals.delta <= 0 && result_judged(result) > 0;
    if (batch->follower)
        follower_add(batch->follower, result);
    if (batch->session->options.format == FORMAT_HTML)
        VEC_PUSH(scope, batch->points,
                 (Point){batch->comparisons, string_copy(scope, result->id),
                         result->error ? string_copy(scope, result->error)
                                       : verdict_words(verdict_of(result)),
                         result->totals.delta, result_judged(result),
                         result->status == STATUS_COMPARED});
    batch->comparisons++;
    return false;
}

static void write_changes(Session *session, const Changes *changes)
{
    Pen pen = {&session->out, &session->style, 0};
    int64_t real = 0;
    json_use(session->scope);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        real = count_add_capped(real, change->real);
        if (session->options.format == FORMAT_JSON) {
            json_t *line = json_document(session->settings.rules->digest);
            json_object_update(
                line, json_pack("{sosososIsIsI}", "id", json_text(change->id), "name",
                                json_text(change->name), "base_name", json_text(change->base_name),
                                "delta", (json_int_t)change->delta, "real",
                                (json_int_t)change->real, "noise", (json_int_t)change->noise));
            json_write_line(&session->out, line);
            continue;
        }
        if (!i ||
            !string_equal(change->base_name ? change->base_name : change->name, change[-1].name))
            pen_wrap(&pen, INK_BOLD, change->base_name ? change->base_name : change->name);
        pen_write_right(&pen, ink_of_change(change->real), SIGNED(change->real), 14);
        pen_say(&pen, 16, INK_PLAIN, "%s%s%s", change->id, change->noise ? ", with noise of " : "",
                change->noise ? SIGNED(change->noise) : "");
        if (change->base_name)
            pen_say(&pen, 16, INK_BOLD, "renamed to %s", change->name);
    }
    if (session->options.format == FORMAT_TEXT)
        pen_say(&pen, 0, INK_BOLD, "%s change%s, with a real sum of %s.", COUNT(changes->count),
                PLURAL(changes->count), SIGNED(real));
}

static void write_page(const Batch *batch, const char *summary, const Changes *changes)
{
    Scope *scope = batch->session->scope;
    Points followed = {0};
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        const char *remark = change->base_name ? string_format(scope, "%s, renamed from %s",
                                                               change->name, change->base_name)
                                               : change->name;
        VEC_PUSH(scope, followed,
                 (Point){change->place, change->id, remark, change->delta, change->real, true});
    }
    render_history(&batch->session->out, summary, &batch->points, batch->session->options.follow,
                   &followed);
}

static void write_summary(const Batch *batch, const char *summary)
{
    Pen pen = {&batch->session->out, &batch->session->style, 0};
    pen_end_line(&pen);
    pen_say(&pen, 0, INK_BOLD, "%s.", summary);
    pen_say(&pen, 0, INK_PLAIN,
            "Raw rises that were only noise: %s. Real rises that noise had masked: %s.",
            COUNT(batch->false_alarms), COUNT(batch->masked));
}

void command_batch(Session *session)
{
    const Options *options = &session->options;
    if (options->against) {
        command_against(session);
        return;
    }
    if (options->lists) {
        walk_history(session, NULL, (Visitor){list_request, session});
        return;
    }
    Batch *batch = NEW(session->scope, Batch, 1);
    *batch = (Batch){session,
                     .follower = options->follow
                                     ? follower_new(scope_child(session->scope), options->follow)
                                     : NULL};
    if (options->format == FORMAT_CSV) {
        Text header = {.scope = session->scope};
        render_csv_header(&header);
        output_write(session->output, &header);
    }
    walk_history(session, &(Plan){.context = batch, prepare, finish}, (Visitor){0});

    Changes changes = batch->follower ? follower_finish(batch->follower) : (Changes){0};
    const char *summary = string_format(session->scope, "%s comparison%s: %s",
                                        COUNT(batch->comparisons), PLURAL(batch->comparisons),
                                        verdicts_text(session->scope, batch->counts, VERDICTS));
    if (batch->follower && !changes.count)
        diagnose(session->scope, "note: no comparison shows a change in '%s'", options->follow);
    if (options->format == FORMAT_HTML)
        write_page(batch, summary, &changes);
    else if (batch->follower)
        write_changes(session, &changes);
    else if (options->format == FORMAT_TEXT)
        write_summary(batch, summary);
}
