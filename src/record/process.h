/* The processes of a recording. They are followed with ptrace, which tells of every fork, exec and
 * exit, however a process hides from its parent, and has the kernel kill them all if we are killed.
 * Freeing the scope kills those that remain. */
#ifndef SYMSIFT_RECORD_PROCESS_H
#define SYMSIFT_RECORD_PROCESS_H

#include <poll.h>
#include <sys/types.h>

#include "base/text.h"

typedef enum {
    PROCESS_FORKED,
    PROCESS_SPAWNED, /* Forked by a parent that waits for the exec, as posix_spawn() does. */
    PROCESS_EXECED,
    PROCESS_ENDED,
} ProcessChange;

/* While this is being handled, the process and its parent stand still. */
typedef struct {
    ProcessChange change;
    void *owner; /* As given to tracer_start() for the process or its ancestor. */
    pid_t pid;
    pid_t parent; /* Of one that was forked or spawned. */
    int status;   /* Of one that ended, as waitpid() gives it. */
} ProcessEvent;

typedef struct {
    Strings words;
    Strings environment;
    int output; /* Takes both outputs. Standard input is ours afresh if that is a file, or empty. */
    int standard_output;   /* Unless it is 0, this takes standard output instead. */
    const char *directory; /* To start in, or NULL. */
} Launch;

typedef struct ProcessTracer ProcessTracer;

/* The path of a program, found as a shell would find it. NULL, with errno set, if there is none. */
const char *program_find(Scope *scope, const char *name);
/* The same, but it fails if there is none. */
const char *program_need(Scope *scope, const char *name);

/* Until the scope is freed, an interrupt waits for tracer_wait() to notice it. */
void interrupts_hold(Scope *scope);
/* While they are held: fails if one has come, even if it has already failed some inner work. */
void interrupts_check(Scope *scope);
/* The same, after waiting up to a second for one, or for a child to end. */
void interrupts_wait(Scope *scope);

ProcessTracer *tracer_new(Scope *scope, void (*handle)(const ProcessEvent *event));
pid_t tracer_start(ProcessTracer *tracer, Launch launch, void *owner);
/* Waits up to a second for a process to change or one of the files to be readable, and handles
 * every change. The first of the files is for the tracer to fill in. Fails on an interrupt. */
void tracer_wait(ProcessTracer *tracer, struct pollfd *files, size_t count);

/* Whether data waits in a pipe on standard input, which no process was given. */
bool input_was_withheld(void);

#endif
