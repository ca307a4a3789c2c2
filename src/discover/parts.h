/* A part of a profile that the program named, with CALLGRIND_DUMP_STATS_AT, is a scenario. Every
 * walk passes what it finds through here. */
#ifndef SYMSIFT_DISCOVER_PARTS_H
#define SYMSIFT_DISCOVER_PARTS_H

#include "model/request.h"

/* The scenarios for the work outside the named parts: that of the processes which have such parts,
 * and that of the rest. */
#define OTHER_PARTS "other-parts"
#define OTHER_PROCESSES "other-processes"

/* Visits a request for each named part, whose id and scenario have the name at their end. If the
 * base has none, or the request is already that of one part, it is visited as it is. */
void parts_visit(Scope *scope, const Request *request, Visitor visitor);
/* Replaces each pipe of the request that parts_visit() would read by a copy, in `scope`. */
void parts_copy_pipes(Scope *scope, Request *request);

/* CodSpeed's runner calls each process's profile PID.out. The pid in such a name, or else 0. */
int64_t parts_pid_in_name(const char *path);

#endif
