/* Where results go: standard output, or a file that appears whole or not at all. */
#ifndef SYMSIFT_CLI_OUTPUT_H
#define SYMSIFT_CLI_OUTPUT_H

#include "render/formats.h"

typedef struct {
    Scope *scope;
    const char *label;
    const char *path; /* Where the temporary file goes in the end; NULL if there is none. */
    int descriptor;
    bool is_closed; /* The reader has gone, which is no error. */
} Output;

/* Fills any closed standard descriptor with one that can be neither read nor written. Otherwise the
 * next file opened would take its number, and get the warnings. Call it first. */
void output_reserve_standard(void);

/* A NULL path or "-" is standard output. Unless it is committed, a file is left as it was. */
Output *output_open(Scope *scope, const char *path);
void output_write(Output *output, const Text *text);
void output_commit(Output *output);

/* Colour and width, if it is a terminal. */
Style output_style(const Output *output, bool shows_all);
/* Whether standard error goes to the same place. */
bool output_is_stderr(const Output *output);

/* Prints "symsift: " and the message, made printable, to standard error. */
void diagnose(Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
