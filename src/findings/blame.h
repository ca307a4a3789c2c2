/* Finds, from the call graph, whose calls lie behind a real change. */
#ifndef SYMSIFT_FINDINGS_BLAME_H
#define SYMSIFT_FINDINGS_BLAME_H

#include "findings/carry.h"

typedef struct Blame Blame;

Blame *blame_new(Scope *scope, const Carry *carry);

/* For a library's function, the call from the program that is charged most of its real change.
 * For any other whose calls changed as its cost did, the call that changed most. Else NULL. */
const Arc *blame_call(Blame *blame, uint32_t group);

/* The call at which a change in a function's calls began: its caller is the program's own, and
 * makes more (or fewer) calls without being called that much more itself. NULL if there is none. */
const Arc *blame_origin(Blame *blame, uint32_t group);

/* blame_call() as an entry reports it. */
Culprit blame_culprit(Blame *blame, uint32_t group);

/* The short name of a function at either end of a call, made once however often it is cited. */
const char *blame_title(Blame *blame, uint32_t group);

#endif
