/* Reads a request's inputs, for one event, and checks that they make a comparison. */
#ifndef SYMSIFT_RUN_LOAD_H
#define SYMSIFT_RUN_LOAD_H

#include "discover/request.h"

/* With `in_parallel`, a large base and candidate are read at once. */
Reading load_request(Scope *scope, const Request *request, const char *event, bool in_parallel);
/* The parts and threads of one run. */
Profiles load_run(Scope *scope, const Strings *paths, const char *event);
/* The readers' warnings, and what makes the sides hard to compare. */
Strings load_warnings(Scope *scope, const Reading *reading);

#endif
