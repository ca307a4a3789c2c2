#include "cli/commands.h"
#include "history/derive_thresholds.h"

static void finish(void *fences, Task *task)
{
    fences_add(fences, &task->place, task->result);
}

void command_thresholds(Session *session)
{
    Fences *fences = fences_new(session->scope);
    walk_history(session, (BatchReader){fences, NULL, finish});
    const char *warning = fences_write(fences, &session->out);
    if (warning)
        diagnose(session->scope, "warning: %s", warning);
}
