/* Parses a rule file and, if it is sound, lints it, runs its examples and sifts with it. */
#include "authoring/examples.h"
#include "harness.h"
#include "rules/lint.h"

#define PROFILE(module, calls, scan, own)                                                          \
    "events: Ir\nfl=a.c\nfn=main\n1 " own "\ncfn=start\ncalls=1 1\n1 " scan "0\ncfn=" module       \
    "::Tree::walk\ncalls=" calls " 1\n1 900\n"                                                     \
    "fn=start\n1 " scan "\ncfn=scan\ncalls=" calls " 1\n1 " scan "\nfn=scan\n1 " scan              \
    "\nfn=" module "::Tree::walk\n1 900\n"

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    (void)size;
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "fuzz.rules", bytes);
    ruleset_require_sound(set);
    ruleset_seal(set);
    fuzz_compare(scope, &(Settings){set, .infers = true, .jobs = 1},
                 PROFILE("old", "3", "500", "70"), PROFILE("new", "4", "520", "90"));
    rules_lint(scope, set, 0);
    const Examiner *examiner = examiner_new(scope, set);
    for (size_t i = 0; i < set->in_force.count; i++)
        for (size_t j = 0; j < set->in_force.items[i]->examples.count; j++)
            example_run(scope, examiner, set->in_force.items[i],
                        &set->in_force.items[i]->examples.items[j]);
}
