#include <stdlib.h>

#include "support.h"

Scope *scope;
const char *extra_rules;
bool infers;

static void set_up(void)
{
    scope = scope_new();
    extra_rules = "";
    infers = true;
}

static void tear_down(void)
{
    scope_free(scope);
}

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *);
    } parts[] = {{"base", add_base_tests},          {"names", add_name_tests},
                 {"read", add_read_tests},          {"rules", add_rule_tests},
                 {"pair", add_pair_tests},          {"noise", add_noise_tests},
                 {"properties", add_property_tests}};
    Suite *suite = suite_create("symsift");
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        TCase *tests = tcase_create(parts[i].name);
        tcase_add_checked_fixture(tests, set_up, tear_down);
        tcase_set_timeout(tests, 300);
        parts[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
