/* What a run prints. It goes through a pipe, so that it takes no disk, and only its end is kept. */
#ifndef SYMSIFT_RECORD_OUTPUT_H
#define SYMSIFT_RECORD_OUTPUT_H

#include "base/text.h"

enum { OUTPUT_KEPT_BYTES = 2000 };

typedef struct {
    int reader, writer; /* The ends of the pipe. Closing the scope closes both. */
    char tail[OUTPUT_KEPT_BYTES];
    size_t length;
    bool has_unread_dwarf; /* Valgrind said that it does not know a form of debug information. */
} RunOutput;

RunOutput *run_output_open(Scope *scope);
/* Takes what the pipe holds, and never waits. */
void run_output_take(RunOutput *output);
Strings run_output_last_lines(Scope *scope, const RunOutput *output);

#endif
