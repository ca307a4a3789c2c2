/* The words and the environment of a recorded run, which decide where its stack and heap lie, and
 * which random bytes it gets.
 *
 * The kernel's or Valgrind's loader copies both to the top of the stack. They are padded to a size
 * that depends on the run's number alone, so run N of every recording has the same layout. */
#ifndef SYMSIFT_RECORD_LAYOUT_H
#define SYMSIFT_RECORD_LAYOUT_H

#include "base/text.h"

/* The files of preload/ as a shared library, which the build compiles in. */
extern const unsigned char preload_library[];
extern const size_t preload_library_size;

/* What all the runs of a recording have in common. */
typedef struct {
    const Strings *command;
    const Strings *kept; /* If it names any variables, no others of ours are passed on. */
    const char *preload; /* A path to preload_library, in a folder for scratch files. */
    bool is_seeded;
    Strings variables; /* NAME=VALUE, in place of ours of those names. */
    bool is_for_heap;  /* It may be under way beside the other run of its number. */
} RunLayout;

/* A path to the same file that has a standard length, by way of extra slashes. */
const char *layout_even_path(Scope *scope, const char *path);

/* What to run for the `valgrind` at this path, so that the environment arrives as it was laid out.
 */
const char *layout_valgrind(Scope *scope, const char *path);

/* NAME=VALUE for each variable of a run, counted from 0. Call it anew for each start of a run: it
 * also makes the empty file in which the run's processes count their children. */
Strings layout_environment(Scope *scope, const RunLayout *layout, size_t run);

#endif
