/* What each result means for the exit status and for standard error. */
#include "base/folder.h"
#include "cli/commands.h"
#include "report/events.h"
#include "report/verdict.h"

/* Records and profiles name files that the command line does not. */
static void check_inputs(Scope *scope, const Options *options, const Result *result)
{
    for (size_t i = 0; i < result->inputs.count; i++)
        paths_check_input(scope, options, result->inputs.items[i].path);
    for (size_t i = 0; options->source && i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        for (size_t j = 0; j < finding->lines.count; j++)
            paths_check_input(scope, options,
                              path_join(scope, options->source, finding->lines.items[j].file));
        for (size_t j = 0; j < finding->edits.count; j++)
            paths_check_input(scope, options,
                              path_join(scope, options->source, finding->edits.items[j].file));
        if (finding->origin && finding->origin->line.file)
            paths_check_input(scope, options,
                              path_join(scope, options->source, finding->origin->line.file));
    }
}

static void diagnose_result(Scope *scope, const Options *options, const Result *result)
{
    const char *id = result->id ? string_format(scope, "%s: ", result->id) : "";
    if (result->error) {
        diagnose(scope, "%s%s", result->id && string_starts(result->error, result->id) ? "" : id,
                 result->error);
        return;
    }
    Strings warnings = !options->format->is_json && (options->command == COMMAND_COMPARE ||
                                                     options->command == COMMAND_REVISIONS)
                           ? events_warnings(scope, result)
                           : (Strings){0};
    for (size_t i = 0; i < warnings.count; i++)
        diagnose(scope, "%swarning: %s", id, warnings.items[i]);
    unsigned lacks = options->format->lacks;
    if (result->status != STATUS_COMPARED && (lacks & LACKS_LONE_SIDES))
        diagnose(scope, "%snote: the scenario is %s, so it has no rows", id,
                 status_word(result->status));
    FOR_EACH_EVENT (event, result)
        if (event->runs.count[BASE] &&
            ((lacks & LACKS_RUNS) || ((lacks & LACKS_RUNS_WITHOUT_ROWS) && !event->entries.count)))
            diagnose(scope, "%snote: %s", id, runs_sentence(scope, event));
    Strings reasons = events_gate_reasons(scope, result);
    for (size_t i = 0; i < reasons.count; i++)
        diagnose(scope, "%sgate failed: %s", id, reasons.items[i]);
    Strings doubts = events_gate_doubts(scope, result);
    for (size_t i = 0; i < doubts.count; i++)
        diagnose(scope, "%sgate undecided: %s", id, doubts.items[i]);
}

static void raise_for_events(Session *session, const Result *result)
{
    FOR_EACH_EVENT (event, result)
        session_raise(session, event->error                ? EXIT_TROUBLE
                               : result_failed_gate(event) ? EXIT_GATE_FAILED
                                                           : EXIT_DONE);
}

void session_account(Session *session, const Result *result, bool is_shown)
{
    Scope *scope = scope_child(session->scope);
    if (session->options.output)
        check_inputs(scope, &session->options, result);
    raise_for_events(session, result);
    if (!is_shown || !output_is_stderr(session->output))
        diagnose_result(scope, &session->options, result);
    scope_free(scope);
}
