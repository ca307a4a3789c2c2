/* The processes of a recording. Each run leads a session of its own, so that it can be waited for,
 * or killed, with all that it started. Freeing the scope kills those that remain. */
#ifndef SYMSIFT_RUN_RECORD_PROCESS_H
#define SYMSIFT_RUN_RECORD_PROCESS_H

#include <signal.h>
#include <sys/types.h>

#include "base/text.h"

typedef enum { JOB_NOT_STARTED, JOB_RUNNING, JOB_LINGERING, JOB_ENDED } JobState;

typedef struct {
    JobState
        state; /* It lingers while the command has ended, and a process that it started runs. */
    pid_t leader;
    int status; /* The command's, as waitpid() gives it; 0 while it runs. */
} RecordJob;

typedef struct {
    Scope *scope;
    RecordJob *items;
    size_t count;
} RecordJobs;

/* The path of a program, found as a shell would find it. NULL, with errno set, if there is none. */
const char *program_find(Scope *scope, const char *name);

/* Until the scope is freed, an interrupt waits for jobs_wait() to notice it. */
void interrupts_hold(Scope *scope);

RecordJobs *jobs_new(Scope *scope, size_t count);
/* Both outputs go to the log. Standard input is ours afresh if that is a file, or else empty. */
void jobs_start(RecordJobs *jobs, size_t index, Strings words, Strings environment,
                const char *log);
/* Waits up to a second for a process to end, and updates the jobs. Fails on an interrupt. */
void jobs_wait(RecordJobs *jobs);
size_t jobs_count(const RecordJobs *jobs, JobState state);

/* Whether data waits in a pipe on standard input, which no job was given. */
bool input_was_withheld(void);

#endif
