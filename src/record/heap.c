#include "record/heap.h"

#include "base/folder.h"
#include "compare/load.h"
#include "discover/files.h"
#include "discover/runs.h"
#include "read/heap.h"

void heap_add_options(Scope *scope, const Strings *options, Strings *words)
{
    VEC_PUSH(scope, *words, "--tool=dhat");
    VEC_PUSH(scope, *words, "--num-callers=64"); /* The usual 12 may all be a library's. */
    VEC_PUSH(scope, *words, "--fullpath-after=");
    for (size_t i = 0; i < options->count; i++)
        if (string_starts(options->items[i], "--dhat:") ||
            string_starts(options->items[i], "--trace-children"))
            VEC_PUSH(scope, *words, options->items[i]);
}

typedef struct {
    Strings paths;
    int64_t allocations;
} AllocationTally;

static void tally_read(Scope *scope, void *context)
{
    AllocationTally *tally = context;
    RuleSet *rules = ruleset_new(scope);
    ruleset_add_builtins(rules);
    ruleset_seal(rules);
    ReadOptions options = {ALLOCATIONS_EVENT, .rules = rules};
    tally->allocations = profile_total(profile_asked(load_run(scope, &tally->paths, options)));
}

/* DHAT does not notice when it has failed to replace the allocator, so one run is checked against
 * Callgrind's calls. Two runs need not agree exactly. */
const char *heap_fault(Scope *scope, const char *folder, const Strings *names)
{
    AllocationTally by_dhat = {0};
    AllocationTally by_calls = {0};
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        AllocationTally *tally = strstr(name, RECORDED_HEAP_INFIX) ? &by_dhat : &by_calls;
        if (strncmp(name, names->items[0], strcspn(name, ".") + 1) == 0)
            VEC_PUSH(scope, tally->paths, path_join(scope, folder, name));
    }
    /* Cachegrind has no calls. */
    if (!file_attempt(scope, tally_read, &by_calls) || !file_attempt(scope, tally_read, &by_dhat) ||
        by_dhat.allocations >= by_calls.allocations - by_calls.allocations / 2)
        return NULL;
    return string_format(scope,
                         "DHAT saw %s of about %s allocations, as when a program is linked "
                         "statically or has an allocator of its own",
                         COUNT(by_dhat.allocations), COUNT(by_calls.allocations));
}
