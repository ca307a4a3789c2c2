/* The invariants of a result, for the property tests and the fuzzers. */
#ifndef SYMSIFT_TESTS_BOOKS_H
#define SYMSIFT_TESTS_BOOKS_H

#include "model/result.h"

/* The first way in which the books do not balance, or NULL. */
const char *books_fault(const Result *result);

#endif
