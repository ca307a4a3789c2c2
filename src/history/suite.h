/* Compares the scenarios of a suite, and lets a rename that is sure in one help the others. */
#ifndef SYMSIFT_HISTORY_SUITE_H
#define SYMSIFT_HISTORY_SUITE_H

#include "compare/settings.h"

/* A result for each request, in the same order. */
Results suite_run(Scope *scope, const Settings *settings, const Requests *requests);

#endif
