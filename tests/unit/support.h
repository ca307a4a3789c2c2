/* Small inputs, and questions about what became of them. Every result is checked to balance. */
#ifndef SYMSIFT_TESTS_UNIT_SUPPORT_H
#define SYMSIFT_TESTS_UNIT_SUPPORT_H

#include <check.h>

#include "model/result.h"

/* Fresh for each test. */
extern Scope *scope;
/* A rule file to put on top of the built-ins, and whether to infer. Reset for each test. */
extern const char *extra_rules;
extern bool infers;
/* The value of --presume, or NULL. Reset likewise. */
extern const char *presume;

/* A sketch is "COST [FILE|]NAME" rows, with ';' between them. In a profile, "CALLS*COST>NAME" is a
 * call from the row before, and the cost of a row may be several lines, as in "30+12+7". */
const char *profile(const char *sketch);
/* What cg_annotate prints for a diff, and callgrind_annotate for a run with cost cut off. */
const char *diff(const char *sketch);
const char *table(const char *sketch, int64_t cut_off);

/* With no candidate, the base is a diff. These fail the test on a refusal, and on the lack of one.
 */
const Result *sift(const char *base, const char *candidate);
const char *refusal(const char *base, const char *candidate);
#define SIFT(base, candidate) sift(profile(base), profile(candidate))

/* The first entry that has a row of this function, or NULL. */
const Entry *entry_of(const Result *result, const char *function);
bool are_joined(const Result *result, const char *a, const char *b);
/* Over all the entries that hold the function. */
int64_t real_of(const Result *result, const char *function);
int64_t noise_of(const Result *result, const char *function);

/* For a result that is made by hand: gives each finding a cluster of its own. */
void cluster_singly(Result *result);

#define assert_has(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)
#define ADD_LOOP(tests, test, cases) tcase_add_loop_test(tests, test, 0, LENGTH_OF(cases))

/* Opens the function that adds a file's tests to `tests`. CK_RUN_CASE picks one by this name. */
#define TESTS_OF(name)                                                                             \
    static void add_tests(TCase *tests);                                                           \
    __attribute__((constructor)) static void enrol(void)                                           \
    {                                                                                              \
        tests_enrol(name, add_tests);                                                              \
    }                                                                                              \
    static void add_tests(TCase *tests)

void tests_enrol(const char *name, void (*add)(TCase *));

#endif
