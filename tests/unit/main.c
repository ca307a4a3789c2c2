#include <stdlib.h>

#include "support.h"

Scope *scope;
const char *extra_rules;
bool infers;
const char *presume;

static void set_up(void)
{
    scope = scope_new();
    extra_rules = "";
    infers = true;
    presume = NULL;
}

static void tear_down(void)
{
    scope_free(scope);
}

static Suite *whole_suite(void)
{
    static Suite *suite;
    return suite = suite ? suite : suite_create("symsift");
}

void tests_enrol(const char *name, void (*add)(TCase *))
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 300);
    add(tests);
    suite_add_tcase(whole_suite(), tests);
}

int main(void)
{
    SRunner *runner = srunner_create(whole_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
