/* Traced and presumed noise, and the limits that rules share. */
#include "support.h"

/* With this row, 0.25% of the run is a little over 10,000. */
#define WORK "4000000 work; "
#define HEAP(cost) "5000 malloc; " #cost " _int_malloc; "
#define RELOCATIONS(cost) #cost " _dl_relocate_object; "

static const struct {
    const char *presume, *base, *candidate;
    int64_t presumed, real;
} budgets[] = {
    {NULL, WORK RELOCATIONS(20000), WORK RELOCATIONS(30050), 10050, 0},
    {NULL, WORK RELOCATIONS(20000), WORK RELOCATIONS(30051), 0, 10051},
    {NULL, WORK RELOCATIONS(30050), WORK RELOCATIONS(20000), -10050, 0},
    {NULL, WORK RELOCATIONS(30051), WORK RELOCATIONS(20000), 0, -10051},
    {"0", WORK RELOCATIONS(20000), WORK RELOCATIONS(20013), 0, 13},
    {"1%", WORK RELOCATIONS(20000), WORK RELOCATIONS(60000), 40000, 0},
    /* Rules share the budget, and a rise does not make room for a fall. */
    {NULL, WORK HEAP(90000) RELOCATIONS(20000), WORK HEAP(95000) RELOCATIONS(25000), 10000, 0},
    {NULL, WORK HEAP(90000) RELOCATIONS(20000), WORK HEAP(96000) RELOCATIONS(26000), 0, 12000},
    {NULL, WORK HEAP(90000) RELOCATIONS(20000), WORK HEAP(96000) RELOCATIONS(15000), 0, 1000},
    {NULL, WORK "90000 do_lookup_x; " RELOCATIONS(20000),
     WORK "96000 do_lookup_x; " RELOCATIONS(15000), 0, 1000},
    /* A rule that is over the budget by itself leaves it to the others. */
    {NULL, WORK HEAP(90000) RELOCATIONS(20000), WORK HEAP(91000) RELOCATIONS(80000), 1000, 60000},
};

START_TEST(presumed_noise_fits_one_budget)
{
    presume = budgets[_i].presume;
    const Result *result = SIFT(budgets[_i].base, budgets[_i].candidate);
    ck_assert_int_eq(result->totals.presumed, budgets[_i].presumed);
    ck_assert_int_eq(result->totals.noise, budgets[_i].presumed);
    ck_assert_int_eq(result->totals.real, budgets[_i].real);
}
END_TEST

START_TEST(a_diff_with_no_total_has_a_fixed_budget)
{
    ck_assert_int_eq(sift(diff(RELOCATIONS(5000)), NULL)->totals.presumed, 5000);
    ck_assert_int_eq(sift(diff(RELOCATIONS(5001)), NULL)->totals.presumed, 0);
    presume = "1%";
    assert_has(refusal(diff(RELOCATIONS(13)), NULL), "--presume 1% needs the base total");
    presume = "0%";
    ck_assert_int_eq(sift(diff(RELOCATIONS(13)), NULL)->totals.real, 13);
}
END_TEST

#define WIDE "noise wide\n grade presumed\n function f\n function g\n"
#define NARROW "noise narrow\n grade presumed\n function f\n"

START_TEST(no_narrower_rule_takes_the_rows_of_one_that_is_over_the_budget)
{
    extra_rules = _i ? NARROW WIDE : WIDE NARROW;
    const Result *result = SIFT(WORK "100 f; 100 g", WORK "6100 f; 11100 g");
    ck_assert_int_eq(result->totals.noise, 0);
    assert_has(entry_of(result, "g")->reason, "that may be presumed (0.25% of the run)");
}
END_TEST

START_TEST(traced_and_stated_noise_need_no_budget)
{
    presume = "0";
    extra_rules = "noise mine\n function f\n";
    const Result *result = SIFT(WORK "3000 __tunables_init; 100 f"
                                     "; " RELOCATIONS(20000),
                                WORK "55000 __tunables_init; 90100 f; " RELOCATIONS(20013));
    ck_assert(result->totals.noise == 142000 && !result->totals.presumed);
    ck_assert_int_eq(entry_main_excuse(entry_of(result, "__tunables_init"))->grade, GRADE_TRACED);
    ck_assert_int_eq(entry_main_excuse(entry_of(result, "f"))->grade, GRADE_STATED);
}
END_TEST

/* Start-up with this much work in the environment, the search path, and relocation. */
static const char *start_up(int environment, int path, int relocations, const char *more)
{
    return profile(string_format(
        scope,
        WORK "1 _start; 1*%d>_dl_start; 0 _dl_start; 1*%d>__tunables_init; 1*%d>_dl_init_paths; "
             "1*%d>open_path; 1*%d>_dl_relocate_object; %d __tunables_init; 0 _dl_init_paths; "
             "1*%d>fillin_rpath; %d fillin_rpath; 0 open_path; %d*%d>stat; %d stat; %d "
             "_dl_relocate_object; %s",
        environment + 11 * path + relocations, environment, path, 10 * path, relocations,
        environment, path, path, path, 10 * path, 10 * path, relocations, more));
}

START_TEST(start_up_is_traced_part_by_part)
{
    const Result *result = sift(start_up(3000, 100, 20000, ""), start_up(55000, 3000, 124000, ""));
    ck_assert_int_eq(result->totals.noise, 52000 + 11 * 2900);
    ck_assert_int_eq(result->totals.presumed, 0);
    ck_assert_int_eq(real_of(result, "_dl_relocate_object"), 104000);
}
END_TEST

START_TEST(what_was_traced_is_not_presumed_again)
{
    const Result *result = sift(start_up(3000, 100, 20000, ""), start_up(55000, 3000, 20013, ""));
    ck_assert(result->totals.presumed == 13 && !result->totals.slower && !result->totals.faster);
}
END_TEST

START_TEST(a_search_path_that_was_linked_in_is_not_traced)
{
    const Result *result = sift(start_up(3000, 100, 20000, "50 decompose_rpath"),
                                start_up(3000, 3000, 20000, "900 decompose_rpath"));
    ck_assert_int_eq(result->totals.noise, 0);
}
END_TEST

START_TEST(a_programs_own_function_is_not_taken_for_the_loaders)
{
    const Result *result =
        SIFT("170 dl-load.c|fillin_rpath; 650 dl-load.c|open_path; 500 app.c|open_path",
             "470 dl-load.c|fillin_rpath; 1850 dl-load.c|open_path; 900 app.c|open_path");
    ck_assert(result->totals.noise == 1500 && result->totals.real == 400);
    result = SIFT("0 _dl_init_paths; 1*170>fillin_rpath; 170 fillin_rpath; 0 main; "
                  "1*500>app.c|open_path; 500 app.c|open_path",
                  "0 _dl_init_paths; 1*470>fillin_rpath; 470 fillin_rpath; 0 main; "
                  "1*900>app.c|open_path; 900 app.c|open_path");
    ck_assert(result->totals.noise == 300 && result->totals.real == 400);
}
END_TEST

#define CALLED(calls, cost, name) "0 caller; " #calls "*" #cost ">" name "; " #cost " " name "; "

static const struct {
    const char *base, *candidate, *function, *reason;
} objections[] = {
    {HEAP(90000) CALLED(20, 468, "sbrk"), HEAP(91000) CALLED(24, 468, "sbrk"), "_int_malloc",
     "sbrk was called 20 times, then 24"},
    {HEAP(90000), HEAP(91000) "54 sysmalloc_mmap", "_int_malloc", "sysmalloc_mmap changed too"},
    {RELOCATIONS(20000) "2520 _dl_map_object_from_fd",
     RELOCATIONS(21000) "3900 _dl_map_object_from_fd", "_dl_relocate_object",
     "_dl_map_object_from_fd changed too, by +1,380"},
    {RELOCATIONS(20000) CALLED(91, 1690, "_dl_lookup_symbol_x"),
     RELOCATIONS(21000) CALLED(99, 1800, "_dl_lookup_symbol_x"), "_dl_relocate_object",
     "_dl_lookup_symbol_x was called 91 times, then 99"},
};

START_TEST(a_profile_can_speak_against_a_presumption)
{
    presume = "100%";
    const Result *result = SIFT(objections[_i].base, objections[_i].candidate);
    ck_assert_int_eq(result->totals.noise, 0);
    assert_has(entry_of(result, objections[_i].function)->reason, objections[_i].reason);
}
END_TEST

START_TEST(a_reason_claims_only_what_was_seen)
{
    const char *reason =
        entry_of(sift(table(WORK RELOCATIONS(20000), 900), table(WORK RELOCATIONS(20013), 900)),
                 "_dl_relocate_object")
            ->reason;
    assert_has(reason, "nothing else explains it");
    ck_assert(!strstr(reason, "_dl_map_object_from_fd"));
    const Result *result = SIFT(WORK RELOCATIONS(20000) "2520 _dl_map_object_from_fd",
                                WORK RELOCATIONS(20013) "2520 _dl_map_object_from_fd");
    assert_has(entry_of(result, "_dl_relocate_object")->reason,
               "_dl_map_object_from_fd did not change");
}
END_TEST

#define SIP "9000 core::hash::sip::Hasher::write; "
#define INSERT "hashbrown::map::HashMap<K,V,S,A>::insert"

START_TEST(a_rule_excuses_only_cost_that_arose_in_what_it_matches)
{
    const Result *result = SIFT(WORK SIP "0 main; 300*1000000>" INSERT "; 1000000 " INSERT,
                                WORK SIP "0 main; 300*1006000>" INSERT "; 1000000 " INSERT
                                         "; 300*6000>app::Key::audit; 6000 app::Key::audit");
    ck_assert(result->totals.real == 6000 && !result->totals.noise);
    extra_rules = "group both\n function f\n function g\nnoise n\n function f\n";
    result = SIFT("100 f; 100 g", "130 f; 900 g");
    ck_assert(result->totals.real == 800 && result->totals.noise == 30);
}
END_TEST

/* A function of the program's, with cost in its own file, in hashbrown's and in core's. */
static const char *inlining(int own, int hashbrown, int core)
{
    return string_format(scope,
                         "%sfl=src/app.rs\nfn=app::index\n1 %d\n"
                         "fi=/rust/deps/hashbrown-0.16.1/src/raw/mod.rs\n1 %d\n"
                         "fi=/rustc/library/core/src/ptr/mod.rs\n1 %d\n",
                         profile(WORK SIP), 50000 + own, 9000 + hashbrown, 9000 + core);
}

START_TEST(inlined_probing_is_presumed_only_if_nothing_else_changed)
{
    const Result *result = sift(inlining(0, 0, 0), inlining(0, 300, 200));
    ck_assert_int_eq(result->totals.presumed, 500);
    assert_has(entry_of(result, "app::index")->reason, "only library code that is inlined in it");
    ck_assert_int_eq(sift(inlining(0, 0, 0), inlining(1, 300, 200))->totals.noise, 0);
    ck_assert_int_eq(sift(inlining(0, 0, 0), inlining(0, 30, 200))->totals.noise, 0);
    ck_assert_int_eq(sift(inlining(0, 0, 0), inlining(0, -100, 300))->totals.noise, 0);
}
END_TEST

START_TEST(rules_with_a_total_limit_stand_or_fall_together)
{
    extra_rules = "noise a\n function f\n limit 900\n total-limit 300\n"
                  "noise b\n function g\n limit 900\n total-limit 300\n";
    const char *base = "5000 f; 5000 g";
    ck_assert_int_eq(SIFT(base, "5800 f; 4500 g")->totals.noise, 300);
    ck_assert_int_eq(SIFT(base, "4800 f; 4899 g")->totals.noise, 0);
    const Result *result = SIFT(base, "5200 f; 5101 g");
    ck_assert_int_eq(result->totals.noise, 0);
    assert_has(entry_of(result, "f")->reason, "+301 together, over their total limit of 300");
}
END_TEST

START_TEST(a_real_rule_beats_every_grade)
{
    extra_rules = "real ours\n function __tunables_init\n function _dl_relocate_object\n";
    const Result *result = sift(start_up(3000, 100, 20000, ""), start_up(3500, 100, 20013, ""));
    ck_assert_int_eq(result->totals.real, 513);
}
END_TEST

TESTS_OF("grades")
{
    ADD_LOOP(tests, presumed_noise_fits_one_budget, budgets);
    ADD_LOOP(tests, a_profile_can_speak_against_a_presumption, objections);
    tcase_add_loop_test(tests, no_narrower_rule_takes_the_rows_of_one_that_is_over_the_budget, 0,
                        2);
    tcase_add_test(tests, a_diff_with_no_total_has_a_fixed_budget);
    tcase_add_test(tests, traced_and_stated_noise_need_no_budget);
    tcase_add_test(tests, start_up_is_traced_part_by_part);
    tcase_add_test(tests, what_was_traced_is_not_presumed_again);
    tcase_add_test(tests, a_search_path_that_was_linked_in_is_not_traced);
    tcase_add_test(tests, a_programs_own_function_is_not_taken_for_the_loaders);
    tcase_add_test(tests, a_reason_claims_only_what_was_seen);
    tcase_add_test(tests, a_rule_excuses_only_cost_that_arose_in_what_it_matches);
    tcase_add_test(tests, inlined_probing_is_presumed_only_if_nothing_else_changed);
    tcase_add_test(tests, rules_with_a_total_limit_stand_or_fall_together);
    tcase_add_test(tests, a_real_rule_beats_every_grade);
}
