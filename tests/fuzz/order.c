#include <stdlib.h>

#include "discover/series_order.h"
#include "harness.h"

/* Before a form feed come the commits' names, one on each line, and after it the order file. */
void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    char *mark = strchr(bytes, '\f');
    if (!mark)
        return;
    *mark = '\0';
    Commits commits = {0};
    for (char *name; (name = strsep(&bytes, "\n")); size -= strlen(name) + 1)
        VEC_PUSH(scope, commits, (Commit){.name = name});
    size_t count = commits.count;
    const char *unmatched = NULL;
    Strings left_out = commits_arrange(scope, source_from_memory(scope, "order", mark + 1, size),
                                       &commits, &unmatched);
    if (commits.count + left_out.count != count)
        abort();
    for (size_t i = 1; i < commits.count; i++)
        if (commits.items[i - 1].position >= commits.items[i].position)
            abort();
    commits_sort(scope, "series", &commits);
}
