#include "support.h"

#include "read/formula.h"

static const char *columns[] = {"Ir",   "Dr",   "Dw",   "I1mr", "D1mr",
                                "D1mw", "ILmr", "DLmr", "DLmw", "Time_(10ns)"};
static const int64_t counts[] = {1000, 400, 100, 7, 30, 5, 2, 10, 1, 9};
static const char *definitions[] = {"L1m = I1mr + D1mr + D1mw", "CEst = Ir + 10 L1m", "Loop = Loop",
                                    "RamHits2 = 2 * RamHits"};

static const char *parse(const char *text, size_t column_count, Formula *formula)
{
    EventNames names = {{columns, column_count, 0}, {definitions, LENGTH_OF(definitions), 0}};
    return formula_parse(scope, text, &names, formula);
}

static const struct {
    const char *text;
    int64_t value;
} sums[] = {
    {"D1mr", 30},
    {"Ir + 10 * D1mr", 1300},
    {"Ir+10D1mr", 1300},
    {"D1mr * 10 + Ir", 1300},
    {"-Dr + Ir", 600},
    {"Ir - Dr - Dw", 500},
    {"2 * (Ir - 3 * (Dr - Dw))", 200},
    {"Ir + Ir", 2000},
    {"2 * Ir - Ir + Dw - Dw", 1000},
    {"Time_(10ns)", 9},
    {"10 * Time_(10ns) + (Dw)", 190},
    {"CEst", 1420},
    {"RamHits2", 26},
    {"TotalRW", 1500},
    {"LLhits", 29},
    {"L1hits", 1458},
    {"EstimatedCycles", 1458 + 5 * 29 + 35 * 13},
    {"Misses = L1m", 42},
};

START_TEST(a_formula_weighs_its_events)
{
    Formula formula;
    int64_t value;
    ck_assert_pstr_eq(parse(sums[_i].text, LENGTH_OF(columns), &formula), NULL);
    ck_assert(formula_weigh(&formula, counts, &value));
    ck_assert_int_eq(value, sums[_i].value);
    ck_assert(!formula.only_column || counts[formula.only_column - 1] == value);
}
END_TEST

static const struct {
    const char *text;
    const char *problem;
} faults[] = {
    {"", "it ends early"},
    {"Ir +", "it ends early"},
    {"(Ir", "it ends early"},
    {"Ir)", "cannot read it from ')'"},
    {"Ir Dr", "cannot read it from 'Dr'"},
    {"Ir * Dr", "cannot read it from 'Dr'"},
    {"Ir + 5", "it ends early"},
    {"D1mr / Dr", "a quotient does not add up"},
    {"Ir + 0.5 * Dr", "factors are whole numbers"},
    {"Irr", "there is no event 'Irr' here"},
    {"Ir + d1mr", "there is no event 'd1mr' here"},
    {"Ir - Ir", "is always 0"},
    {"0 * Ir", "is always 0"},
    {"Loop", "defined by itself"},
    {"99999999999999999999 * Ir", "overflows"},
    {"5000000000 * (5000000000 * Ir)", "overflows"},
    {"9000000000000000000 * Ir + 9000000000000000000 * Ir", "overflows"},
};

START_TEST(a_bad_formula_is_refused_with_its_cause)
{
    const char *problem = parse(faults[_i].text, LENGTH_OF(columns), &(Formula){0});
    ck_assert_ptr_nonnull(problem);
    assert_has(problem, faults[_i].problem);
}
END_TEST

START_TEST(cycles_without_the_cache_simulation_say_what_is_missing)
{
    assert_has(parse("EstimatedCycles", 1, &(Formula){0}),
               "which EstimatedCycles needs (profile with --cache-sim=yes)");
}
END_TEST

START_TEST(a_value_that_overflows_is_noticed)
{
    Formula formula;
    int64_t value;
    ck_assert_pstr_eq(parse("9000000000000000000 * Ir", 1, &formula), NULL);
    ck_assert(!formula_weigh(&formula, counts, &value));
}
END_TEST

START_TEST(a_list_is_split_outside_brackets)
{
    Strings events = formula_split(scope, " Ir , Size_(a,b),C = Ir + Dr");
    ck_assert_str_eq(strings_join(scope, &events, "|"), "Ir|Size_(a,b)|C = Ir + Dr");
}
END_TEST

TESTS_OF("formula")
{
    ADD_LOOP(tests, a_formula_weighs_its_events, sums);
    ADD_LOOP(tests, a_bad_formula_is_refused_with_its_cause, faults);
    tcase_add_test(tests, cycles_without_the_cache_simulation_say_what_is_missing);
    tcase_add_test(tests, a_value_that_overflows_is_noticed);
    tcase_add_test(tests, a_list_is_split_outside_brackets);
}
