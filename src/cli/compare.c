#include "cli/commands.h"
#include "cli/heap.h"
#include "run/comparison.h"

static void render_one(Session *session, const Result *result)
{
    if (session->options.format == FORMAT_JSON)
        render_json(&session->out, result);
    else if (session->options.format == FORMAT_ANNOTATE)
        render_annotate(&session->out, result);
    else if (session->options.format == FORMAT_CSV)
        render_csv(&session->out, result);
    else
        render_text(&session->out, result, &session->style);
}

static void render_all(Session *session, const Results *results)
{
    Format format = session->options.format;
    if (format == FORMAT_CSV)
        render_csv_header(&session->out);
    if (format == FORMAT_MARKDOWN)
        render_markdown(&session->out, results);
    else if (format == FORMAT_HTML)
        render_html(&session->out, results);
    else if (format == FORMAT_TEXT && results->items[0]->id)
        render_text_suite(&session->out, results, &session->style);
    else
        for (size_t i = 0; i < results->count; i++)
            render_one(session, results->items[i]);
}

void command_compare(Session *session)
{
    Requests requests = inputs_requests(session);
    Results results = {0};
    if (requests.items[0].id) {
        results = suite_run(session->scope, &session->settings, &requests);
    } else {
        heap_share();
        Scope *work = scope_child(session->scope);
        Comparison comparison = {&session->settings, requests.items,
                                 .reads_in_parallel = session->settings.jobs > 1};
        comparison_run(work, session->scope, &comparison);
        scope_free(work);
        VEC_PUSH(session->scope, results, comparison.result);
    }
    render_all(session, &results);
    bool has_comparison = false;
    for (size_t i = 0; i < results.count; i++) {
        inputs_account(session, results.items[i], session->options.format == FORMAT_TEXT);
        has_comparison |=
            results.items[i]->status == STATUS_COMPARED || results.items[i]->status == STATUS_ERROR;
    }
    /* A failed gate already says that every scenario went missing. */
    if (!has_comparison && session->exit == EXIT_DONE) {
        diagnose(session->scope, "nothing to compare: no scenario is on both sides");
        session_raise(session, EXIT_TROUBLE);
    }
}
