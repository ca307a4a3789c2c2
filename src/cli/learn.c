#include "authoring/learn.h"
#include "cli/commands.h"

void command_learn(Session *session)
{
    Strings warnings = learn_rules(&session->out, &session->settings, &session->options.operands,
                                   session->options.scenario);
    for (size_t i = 0; i < warnings.count; i++)
        diagnose(session->scope, "warning: %s", warnings.items[i]);
}
