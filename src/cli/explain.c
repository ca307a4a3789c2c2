/* rules explain */
#include "cli/commands.h"
#include "compare/comparison.h"
#include "render/explanation.h"
#include "report/query.h"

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
        if (explanation.functions.count && session->options.format == FORMAT_JSON)
            render_explanation_json(&session->out, &explanation, comparison.builds,
                                    comparison.result);
        else if (explanation.functions.count)
            render_explanation(&session->out, &explanation, comparison.builds, comparison.result,
                               &session->style);
        scope_free(work);
    }
    if (!session->out.length)
        scope_fail(session->scope,
                   "no function's name in the input has '%s' in it; --all lists those that changed",
                   query);
}
