#include <stdlib.h>

#include "gate/thresholds.h"
#include "harness.h"

static Limit limit_for(Thresholds *thresholds, const char *scenario, const char *event)
{
    const Limit *limit = thresholds_find(thresholds, &(Strings){&scenario, 1, 1}, event);
    return limit ? *limit : (Limit){0};
}

/* A line that symsift writes for a scenario must give that scenario its limit. */
static void write_and_read(Scope *scope, void *scenario)
{
    enum { LIMIT = 77 };
    Text line = {.scope = scope};
    threshold_write(&line, scenario, (Limit){.amount = LIMIT, .is_set = true}, "Ir");
    Thresholds *thresholds = thresholds_new(scope);
    thresholds_read(thresholds, source_from_memory(scope, "written", line.data, line.length));
    if (limit_for(thresholds, scenario, "Ir").amount != LIMIT)
        abort();
}

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    size_t length = 0;
    while (length < size && bytes[length] >= ' ' && bytes[length] <= '~')
        length++;
    char *scenario = string_slice(scope, bytes, length);
    if (length && !scope_try(scope_child(scope), write_and_read, scenario))
        abort();

    Thresholds *thresholds = thresholds_new(scope);
    thresholds_read(thresholds, source_from_memory(scope, "thresholds", bytes, size));
    limit_for(thresholds, "handshake_tls13", "Ir");
    limit_for(thresholds, "a", "Ir + 10 * D1mr");
    thresholds_unused(scope, thresholds);
}
