/* States the pairs that were inferred as a few rules, and checks that those reproduce them. */
#ifndef SYMSIFT_AUTHORING_SUGGEST_H
#define SYMSIFT_AUTHORING_SUGGEST_H

#include "compare/settings.h"
#include "report/suggestions.h"

/* Only one of a suite's comparisons is in memory at a time, so each is made more than once. */
Suggestions suggest_rules(Scope *scope, const Settings *settings, const Requests *requests);

#endif
