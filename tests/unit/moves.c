#include "support.h"

START_TEST(a_callee_is_shared_out_among_its_callers)
{
    const Result *result =
        SIFT("10 a; 3*300>helper; 10 b; 7*700>helper; 1000 helper", "310 a; 1*1>x; 720 b; 1 x");
    ck_assert(real_of(result, "a") == 0 && real_of(result, "b") == 10 &&
              !are_joined(result, "a", "b"));
}
END_TEST

TESTS_OF("moves")
{
    tcase_add_test(tests, a_callee_is_shared_out_among_its_callers);
}
