/* Turns a command into the scenarios to record: itself, each benchmark that its harness lists, or
 * each of the functions that the user named. */
#ifndef SYMSIFT_RECORD_BENCHMARK_H
#define SYMSIFT_RECORD_BENCHMARK_H

#include "record/record.h"

typedef struct {
    RecordScenario whole; /* If it is split, each part is a copy, in a folder inside this one's. */
    const char *harness;  /* A name, a file or "none". If NULL, it may be recognised. */
    Strings only;         /* Functions. */
    Strings filters;      /* Globs on the parts' names. */
} Benchmark;

/* Adds to the recording's scenarios. It may run the command, so set the recording's other fields
 * first. */
void benchmark_expand(Scope *scope, const Benchmark *benchmark, Recording *recording);

#endif
