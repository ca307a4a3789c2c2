/* Reads a request's inputs, and checks that they make a comparison. `events` is a list as --event
 * takes it, or NULL for the default. */
#ifndef SYMSIFT_COMPARE_LOAD_H
#define SYMSIFT_COMPARE_LOAD_H

#include "model/request.h"

/* A ready-made diff is the candidate, and has no base. */
typedef struct {
    const Profile *sides[SIDES];
} ProfilePair;

/* The sum of a side's parts, threads, processes and runs. Nothing changes it afterwards, so threads
 * and comparisons may share it. */
const Profile *load_side(Scope *scope, const Request *request, Side side, const char *events);
/* Both sides, with the same events. A side that `loaded` has is not read again. With `in_parallel`,
 * a large base and candidate are read at once. */
ProfilePair load_request(Scope *scope, const Request *request, const char *events,
                         ProfilePair loaded, bool in_parallel);
/* Whether the request names any file for this side alone. */
bool load_has_side(const Request *request, Side side);

/* The same for one run, given as the paths of its parts, threads and processes. */
const Profile *load_run(Scope *scope, const Strings *paths, const char *events);

#endif
