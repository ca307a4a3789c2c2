/* Which of a folder's files are profiles, and which of those are parts and threads of one run. */
#ifndef SYMSIFT_DISCOVER_SCENARIOS_H
#define SYMSIFT_DISCOVER_SCENARIOS_H

#include "discover/files.h"

typedef struct {
    const char *name;
    Strings paths;
    bool is_bystander; /* It is no profile, and its name is that of a log, a table or the like. */
    const char *error; /* Why its paths must not be read, or NULL. */
} Scenario;

typedef VEC(Scenario) Scenarios;

typedef struct {
    const char *name; /* What the scenario would be called, with any part and thread suffixes. */
    const char *path;
} Member;

typedef VEC(Member) Members;

/* Sorted by name. With `suffixes_are_sure`, a suffix that agrees with the headers is always one.
 * `wants_heap` is as in a Visitor. */
Scenarios scenarios_group(Scope *scope, const Members *members, bool suffixes_are_sure,
                          bool wants_heap);
/* Visits each name once, with the paths that each side has for it. A request's scenario is the name
 * after `prefix`, and its id is that after `origin`. */
void scenarios_visit(Scope *scope, const Scenarios sides[SIDES], const char *origin,
                     const char *prefix, Visitor visitor);

#endif
