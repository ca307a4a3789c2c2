#include "cli/commands.h"

void command_thresholds(Session *session)
{
    scope_fail(session->scope, "this build has no 'thresholds' command");
}
