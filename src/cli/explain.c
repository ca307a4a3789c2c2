/* rules explain */
#include "report/explain.h"
#include "cli/commands.h"
#include "compare/comparison.h"
#include "render/rules_json.h"
#include "report/query.h"

static void write_explanation(Session *session, Scope *scope, const Comparison *comparison)
{
    const Format *format = session->options.format;
    if (format->is_json) {
        render_explanation_json(&session->out, comparison->explanation, comparison->builds,
                                comparison->result);
        return;
    }
    Document *document = format_new_document(scope, format, &session->style);
    report_explanation(document, comparison->explanation, comparison->builds, comparison->result);
    format->write_document(&session->out, document, &session->style);
}

void command_explain(Session *session)
{
    Strings *operands = &session->options.operands;
    if (!operands->count || !*operands->items[0])
        scope_fail(session->scope,
                   "give a function's name, or part of it: symsift rules explain NAME INPUT...");
    const char *query = operands->items[0];
    *operands = (Strings){operands->items + 1, operands->count - 1, operands->count - 1};
    Requests requests = inputs_requests(session);
    for (size_t i = 0; i < requests.count; i++) {
        Scope *work = scope_child(session->scope);
        Explanation explanation = {work, .query = query, .choose = query_choose};
        Comparison comparison = {&session->settings, &requests.items[i],
                                 .explanation = &explanation};
        comparison_run(work, work, &comparison);
        if (explanation.functions.count)
            write_explanation(session, work, &comparison);
        scope_free(work);
    }
    if (!session->out.length)
        scope_fail(session->scope,
                   "no function's name in the input has '%s' in it; --all lists those that changed",
                   query);
}
