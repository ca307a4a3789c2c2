/* Compares new results with the stored ones of an earlier batch. */
#ifndef SYMSIFT_AUTHORING_AGAINST_H
#define SYMSIFT_AUTHORING_AGAINST_H

#include "model/result.h"
#include "report/review.h"
#include "rules/ruleset.h"

typedef struct Reviewer Reviewer;

/* Reads the file's JSON lines. */
Reviewer *reviewer_new(Scope *scope, const RuleSet *rules, const char *path);
void reviewer_add(Reviewer *reviewer, const Result *result);
/* Fails if no comparison was judged both then and now. */
const Review *reviewer_finish(Reviewer *reviewer);

#endif
