#include "record/benchmark.h"

void benchmark_expand(Scope *scope, const Benchmark *benchmark, Recording *recording)
{
    if (benchmark->harness || benchmark->only.count || benchmark->filters.count)
        scope_fail(scope, "a command can only be recorded whole");
    VEC_PUSH(scope, recording->scenarios, benchmark->whole);
}
