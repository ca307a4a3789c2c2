/* What to compare. */
#ifndef SYMSIFT_MODEL_REQUEST_H
#define SYMSIFT_MODEL_REQUEST_H

#include "model/profile.h"

/* Several runs of one build, each as the paths of its parts, threads and processes. */
typedef VEC(Strings) RunPaths;

/* Exactly one of `error`, `report`, `path`, `sides` and `runs` says where the inputs are. A request
 * with only one of its sides is a new or a missing scenario. */
typedef struct {
    const char *id;       /* NULL outside a suite or a batch. */
    const char *scenario; /* NULL to go by the files' names. */
    const char *error;    /* Why it cannot be compared, if that is already known. */
    const char *report;   /* The text of a diff or of a report of both sides. */
    const char *path;     /* The file of one. */
    Strings sides[SIDES];
    MaybeCount base_total;
    const char *meta;
    RunPaths runs[SIDES];
    const char *base_id; /* The scenario's name in the base, if that is another. */
} Request;

typedef VEC(Request) Requests;

/* Is given each request that a walk finds, which lasts only for the call. */
typedef struct {
    void (*visit)(void *context, const Request *request);
    void *context;
    bool wants_heap; /* Where a folder has DHAT's profiles, they are found in place of the rest. */
} Visitor;

Request request_copy(Scope *scope, const Request *request);
/* The names that a scenario glob is matched with. */
Strings request_scenarios(Scope *scope, const Request *request);

#endif
