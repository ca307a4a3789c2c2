#include "cli/commands.h"

void command_record(Session *session)
{
    scope_fail(session->scope, "this build has no 'record' command");
}
