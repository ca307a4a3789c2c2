/* Runs a command under Valgrind several times, and fills a folder with the profiles. */
#ifndef SYMSIFT_RUN_RECORD_H
#define SYMSIFT_RUN_RECORD_H

#include "base/text.h"

enum { RECORD_USUAL_RUNS = 6, RECORD_MOST_RUNS = 1000 };

typedef struct {
    size_t finished;
    size_t total;
    size_t lingering; /* Runs whose command has ended, but not all that it started. */
    long seconds;
} RecordProgress;

typedef struct {
    const char *folder;
    Strings command;
    Strings kept_variables;
    Strings valgrind_options;
    size_t runs;
    size_t jobs;
    bool is_seeded; /* Run N of every recording gets the same random bytes. */
    /* Called about once a second, and when a run ends. */
    void (*show)(void *context, RecordProgress progress);
    void *context;

    /* Set by record_runs(). */
    Strings warnings;
    Strings last_output; /* The last lines of a run that failed. */
} Recording;

/* The folder gets every run or none. On a failure, an interrupt among them, no process is left
 * running. It takes over signals and child processes meanwhile, so no other thread may run. */
void record_runs(Scope *scope, Recording *recording);

#endif
