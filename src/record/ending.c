#include "record/ending.h"

#include <signal.h>
#include <sys/wait.h>

enum { RUST_PANICKED = 101, TIMED_OUT = 124 }; /* The second is how timeout(1) ends. */

bool ending_is_failure(int status)
{
    if (WIFEXITED(status))
        return WEXITSTATUS(status) == RUST_PANICKED || WEXITSTATUS(status) == TIMED_OUT;
    /* These are how a pipeline or a server is stopped, and Valgrind still writes the profile. */
    int number = WTERMSIG(status);
    return number != SIGPIPE && number != SIGTERM && number != SIGINT && number != SIGHUP;
}

const char *ending_text(Scope *scope, int status)
{
    return WIFEXITED(status)
               ? string_format(scope, "failed with exit status %d", WEXITSTATUS(status))
               : string_format(scope, "was killed by signal %d (%s)", WTERMSIG(status),
                               strsignal(WTERMSIG(status)));
}

void endings_add_run(Table *counts, const Strings *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        table_put_string(counts, texts->items[i])->number++;
}

Endings endings_list(Scope *scope, const Table *counts, size_t runs)
{
    Endings endings = {0};
    for (const Slot *slot = table_first(counts); slot; slot = table_next(slot))
        VEC_PUSH(scope, endings, (Ending){slot->key, slot->number == runs});
    return endings;
}

Endings endings_join(Scope *scope, const Endings *first, const Endings *second)
{
    const Endings *sets[] = {first, second};
    Table counts = {.scope = scope};
    for (size_t set = 0; set < LENGTH_OF(sets); set++)
        for (size_t i = 0; i < sets[set]->count; i++)
            table_put_string(&counts, sets[set]->items[i].text)->number +=
                sets[set]->items[i].is_in_every_run;
    return endings_list(scope, &counts, LENGTH_OF(sets));
}
