/* Compares inputs that are held in memory, for the unit tests and the fuzzers. */
#ifndef SYMSIFT_TESTS_TEXTS_H
#define SYMSIFT_TESTS_TEXTS_H

#include "compare/comparison.h"

/* With no candidate, the base is a diff or a report of both sides. */
const Result *texts_compare(Scope *scope, const Settings *settings, const char *base,
                            const char *candidate);

#endif
