#include "discover/records.h"
#include "harness.h"

static void visit(void *context, const Request *request)
{
    Scope *scope = context;
    Text line = {.scope = scope};
    record_write(&line, request);
    /* A record with paths would have the fuzzer open any file on the machine. */
    if (request->report || request->error)
        fuzz_check(scope, comparison_try(scope, (Comparison){fuzz_settings(), .request = request}));
}

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    records_walk(source_from_memory(scope, "records", bytes, size),
                 (Visitor){visit, .context = scope});
}
