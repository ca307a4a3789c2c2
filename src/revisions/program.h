/* Runs git and the user's build commands, with no shell. Interrupts must be held meanwhile: one
 * ends the program with all that it started, and is a failure. */
#ifndef SYMSIFT_REVISIONS_PROGRAM_H
#define SYMSIFT_REVISIONS_PROGRAM_H

#include "base/text.h"

typedef struct {
    int status;         /* As waitpid() gives it. */
    Text output;        /* It may hold zero bytes. */
    const char *errors; /* Empty if they went to the output. */
} ProgramOutcome;

/* The words may start with NAME=VALUE, as for env(1). Standard input is empty. With `is_log`, both
 * streams go to the output, of which only the end is kept. */
ProgramOutcome program_run(Scope *scope, const char *folder, const Strings *words, bool is_log);

/* A command's words. Quotes and backslashes act as in a shell, and nothing is expanded. What only a
 * shell could mean, such as && or a pipe, is an error. */
Strings command_split(Scope *scope, const char *command);

/* A list from strings, up to a NULL. */
Strings words_of(Scope *scope, const char *const *words);
#define WORDS(scope, ...) words_of(scope, (const char *const[]){__VA_ARGS__, NULL})
void words_append(Scope *scope, Strings *words, Strings more);
/* The pieces between separators, without the empty ones. */
Strings text_pieces(const Text *text, char separator);

#endif
