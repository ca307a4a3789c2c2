/* Finds every commit of a range that does not pass the gates, and records few of them. */
#ifndef SYMSIFT_REVISIONS_BISECT_H
#define SYMSIFT_REVISIONS_BISECT_H

#include "model/bisection.h"
#include "revisions/judge.h"

/* The revisions are a line of commits, oldest first. It fails if either end cannot be recorded. */
Bisection bisect_run(Scope *scope, const RevisionJudge *judge, Revision *revisions, size_t count);

#endif
