/* Checks on the paths of a command line, before anything is read or written. */
#ifndef SYMSIFT_CLI_PATHS_H
#define SYMSIFT_CLI_PATHS_H

#include "cli/options.h"

/* Fails if standard input is given twice, or if --output would replace an input. */
void paths_check(Scope *scope, const Options *options);
/* The same for an input that is found later. */
void paths_check_input(Scope *scope, const Options *options, const char *input);

#endif
