/* The words and the environment of a recorded run, which decide where its stack and heap lie.
 *
 * The kernel's or Valgrind's loader copies both to the top of the stack. They are padded to a size
 * that depends on the run's number alone, so run N of every recording has the same layout. */
#ifndef SYMSIFT_RUN_RECORD_LAYOUT_H
#define SYMSIFT_RUN_RECORD_LAYOUT_H

#include "base/text.h"

/* preload/heap.c as a shared library, which the build compiles in. */
extern const unsigned char heap_preload[];
extern const size_t heap_preload_size;

/* A path to the same file that has a standard length, by way of extra slashes. */
const char *layout_even_path(Scope *scope, const char *path);

/* NAME=VALUE for each variable of a run, counted from 0. `kept` names those that come from our own
 * environment, and `preload` is a path to heap_preload. */
Strings layout_environment(Scope *scope, size_t run, const Strings *command, const Strings *kept,
                           const char *preload);

#endif
