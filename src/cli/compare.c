#include "cli/commands.h"
#include "compare/comparison.h"
#include "history/batch.h"

static void drain_to_output(void *output, const Text *text)
{
    output_write(output, text);
}

void session_report(Session *session, const Results *results)
{
    render_results(&session->out, results, session->options.format, &session->style,
                   (Drain){drain_to_output, session->output});
    bool has_comparison = false;
    for (size_t i = 0; i < results->count; i++) {
        session_account(session, results->items[i],
                        session->options.format->medium == MEDIUM_TERMINAL);
        has_comparison |= results->items[i]->status == STATUS_COMPARED ||
                          results->items[i]->status == STATUS_ERROR;
    }
    /* A failed gate already says that every scenario went missing. */
    if (!has_comparison && session->exit == EXIT_DONE) {
        diagnose(session->scope, "nothing to compare: no scenario is on both sides");
        session_raise(session, EXIT_TROUBLE);
    }
}

void command_compare(Session *session)
{
    Requests requests = inputs_requests(session);
    Results results = {0};
    session->has_scenarios = requests.items[0].id != NULL;
    if (session->has_scenarios) {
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
    session_report(session, &results);
}
