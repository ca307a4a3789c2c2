/* Runs a command once without Valgrind, to learn something from it. */
#ifndef SYMSIFT_RECORD_NATIVE_H
#define SYMSIFT_RECORD_NATIVE_H

#include <stdint.h>

#include "record/output.h"

typedef struct {
    const char *label; /* Names the run in a message. */
    Strings words;
    int64_t timeout; /* Seconds, or 0. */
    bool keeps_stdout;

    /* Set by native_run(). */
    int status;        /* As waitpid() gives it. */
    RunOutput *output; /* Standard error and, unless it is kept, standard output. */
    const char *printed;
} NativeRun;

/* Whatever the command leaves running is killed. Fails on an interrupt, or after the timeout. */
void native_run(Scope *scope, NativeRun *run);

#endif
