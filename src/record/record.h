/* Runs commands under Valgrind several times, and fills a folder with the profiles of each. */
#ifndef SYMSIFT_RECORD_RECORD_H
#define SYMSIFT_RECORD_RECORD_H

#include <stdint.h>

#include "rules/harness.h"

enum { RECORD_USUAL_RUNS = 6, RECORD_MOST_RUNS = 1000 };

typedef struct {
    size_t finished; /* Warm-ups are not counted here or in the total. */
    size_t total;
    bool is_warming_up;
    const char *lingering; /* A program that still runs though its command has ended, or NULL. */
    const char *trying;    /* A benchmark that is run once before any is recorded, or NULL. */
    long seconds;
} RecordProgress;

typedef struct {
    const char *folder;
    Strings command;
    Strings valgrind_options;
    size_t first_run; /* From 0. A run's number gives it its luck, and its files their names. */
    size_t runs;
    bool has_heap; /* Each run is made again under DHAT. */

    /* The rest is for one part of a suite. */
    const char *benchmark; /* Its name, if a harness listed it. Such a one has been warmed up. */
    const char *function;  /* The one under which it is counted, or NULL. */
    Markers markers;
    const char *directory; /* To run in, or NULL. */
    Strings variables;
    bool may_fail; /* Any exit status is a success. */
} RecordScenario;

/* A folder of scenarios that came from one command. The names are of folders inside it. */
typedef struct {
    const char *folder;
    Strings listed; /* With those that were not picked. */
    Strings skipped;
} RecordSuite;

typedef struct {
    VEC(RecordScenario) scenarios; /* They share the jobs. */
    VEC(RecordSuite) suites;       /* None when runs are added. */
    Strings kept_variables;
    size_t jobs;
    int64_t timeout; /* The seconds that one run may take; 0 for no limit. */
    bool is_seeded;  /* Run N of every recording gets the same random bytes. */
    /* Each command first runs once uncounted, so that no counted run finds a cache empty. */
    bool warms_up;
    /* Called at least once a second, and when a run ends. */
    void (*show)(void *context, RecordProgress progress);
    void *context;

    /* Set by record_runs(). */
    Strings warnings;
    Strings last_output; /* The last lines of a run that failed. */
} Recording;

/* A folder gets every run or none. On a failure, an interrupt among them, no process is left
 * running. It takes over signals and child processes meanwhile, so no other thread may run. */
void record_runs(Scope *scope, Recording *recording);

#endif
