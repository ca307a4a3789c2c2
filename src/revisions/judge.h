/* Compares two revisions, and records only until it can tell. */
#ifndef SYMSIFT_REVISIONS_JUDGE_H
#define SYMSIFT_REVISIONS_JUDGE_H

#include "compare/settings.h"
#include "revisions/workshop.h"

enum { JUDGE_FIRST_RUNS = 3, JUDGE_USUAL_MOST_RUNS = 100 };

typedef struct {
    Workshop *workshop;
    Settings settings;
    size_t first_runs, most_runs; /* Of each scenario, a side. */
    bool pairs_scenarios;
    bool allows_new;
} RevisionJudge;

/* Checks the revision out, builds it and makes its first runs, unless it has them. */
void judge_record(const RevisionJudge *judge, Revision *revision, Side side,
                  const Revision *partner);
/* A result for each scenario, in `scope`. With `has_source`, the candidate is checked out for its
 * lines, their text and the patch. */
Results judge_revisions(Scope *scope, const RevisionJudge *judge, Revision *const sides[SIDES],
                        bool has_source);

/* How many runs a side a scenario should have at the next look, given that this result of `made`
 * runs is from look number `look`, counted from 0. It is `made` if they are enough. */
size_t judge_runs_wanted(const RevisionJudge *judge, const Result *result, size_t made,
                         size_t look);
/* The most times that one comparison is looked at. The stated rate of error is shared among them.
 */
size_t judge_looks(const RevisionJudge *judge);

#endif
