/* What the libFuzzer targets share. Each defines fuzz_one(), in which a refusal is fine. */
#ifndef SYMSIFT_TESTS_FUZZ_HARNESS_H
#define SYMSIFT_TESTS_FUZZ_HARNESS_H

#include "compare/comparison.h"

/* The bytes are terminated, and may be written over. */
void fuzz_one(Scope *scope, char *bytes, size_t size);

/* With the built-in rules. */
const Settings *fuzz_settings(void);
/* Aborts unless the books balance, then renders the result in every format. */
void fuzz_check(Scope *scope, const Result *result);
/* Compares two texts or, if the candidate is NULL, reads one as a diff or a report of both. */
void fuzz_compare(Scope *scope, const Settings *settings, const char *base, const char *candidate);
/* Splits the bytes at a form feed into a base and a candidate, and compares those. */
void fuzz_compare_halves(Scope *scope, char *bytes, const char *header);

#endif
