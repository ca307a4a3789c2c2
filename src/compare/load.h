/* Reads a request's inputs, and checks that they make a comparison. */
#ifndef SYMSIFT_COMPARE_LOAD_H
#define SYMSIFT_COMPARE_LOAD_H

#include "model/request.h"
#include "read/read.h"

/* A ready-made diff is the candidate, and has no base. */
typedef struct {
    const Profile *sides[SIDES];
} ProfilePair;

/* The sum of a side's parts, threads, processes and runs. Nothing changes it afterwards, so threads
 * and comparisons may share it. */
const Profile *load_side(Scope *scope, const Request *request, Side side, ReadOptions options);
/* Both sides, with the same events. A side that `loaded` has is not read again. With `in_parallel`,
 * a large base and candidate are read at once. */
ProfilePair load_request(Scope *scope, const Request *request, ReadOptions options,
                         ProfilePair loaded, bool in_parallel);
/* Whether the request names any file for this side alone. */
bool load_has_side(const Request *request, Side side);

/* The files that one run's paths mean. An empty OUT stands for its threads' files, which may be
 * given too. */
Strings load_files_of_run(Scope *scope, const Strings *paths);
/* load_side() for one run, given as the paths of its parts, threads and processes. */
const Profile *load_run(Scope *scope, const Strings *paths, ReadOptions options);

#endif
