/* The profiles of one run: each process is counted once, or the reason is given why it was not.
 *
 * Valgrind writes its counts when a process ends. A fork copies them, and an exec drops them. So
 * Callgrind is told to write a part, which starts the counts afresh, on entering the C library's
 * functions for either. At each fork and exec, that part must be there. The files are renamed as
 * they appear, since after an exec Valgrind would use the same names again. */
#ifndef SYMSIFT_RECORD_PROFILES_H
#define SYMSIFT_RECORD_PROFILES_H

#include "base/table.h"
#include "record/folder.h"
#include "record/process.h"
#include "record/record.h"
#include "record/timer.h"

typedef struct {
    Scope *scope;
    const Staging *staging;
    size_t number; /* From 1; a warm-up has 0. */
    /* Counting is off until the program turns it on, and Callgrind sees no call while it is off. */
    bool starts_off;
    const Markers *markers;
    bool is_heap;        /* The tool is DHAT, which writes no parts. */
    Table processes;     /* By id. */
    Strings names;       /* Of the whole profiles so far, in the staging folder. */
    bool has_counts;     /* Some of them count something. */
    const char *failure; /* The function by which the harness said that the benchmark failed. */
} RunProfiles;

RunProfiles profiles_new(Scope *scope, const Staging *staging, size_t number,
                         const RecordScenario *scenario, bool is_heap);
/* Adds the options that make Valgrind write as this module expects. They must follow the user's. */
void profiles_add_options(const RunProfiles *profiles, Strings *words);
/* Returns NULL, or why the process is not counted once, in words that follow its name. */
const char *profiles_follow(RunProfiles *profiles, const ProcessEvent *event);
/* The name of the program that a process runs, or ran last. */
const char *profiles_program(RunProfiles *profiles, pid_t pid);
/* That of some process that has not ended, or NULL. */
const char *profiles_living_program(const RunProfiles *profiles);

#endif
