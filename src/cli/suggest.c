/* rules suggest */
#include "authoring/suggest.h"
#include "cli/commands.h"
#include "render/rules_json.h"

void command_suggest(Session *session)
{
    Requests requests = inputs_requests(session);
    Suggestions suggestions = suggest_rules(session->scope, &session->settings, &requests);
    const char *warning = suggestions_warning(session->scope, &suggestions);
    if (warning)
        diagnose(session->scope, "warning: %s", warning);
    if (session->options.format->is_json)
        render_suggestions_json(&session->out, &suggestions, session->settings.rules->digest);
    else
        text_add(&session->out, suggestions.text);
}
