#include "rules/ruleset.h"
#include "support.h"

static const struct {
    const char *text;
    size_t line;
    const char *message;
} mistakes[] = {
    {"noise a\n  fucntion f\n", 2, "did you mean 'function'?"},
    {"nosie a\n  function f\n", 1, "did you mean 'noise'?"},
    {"function f\n", 1, "belongs inside a rule"},
    {"noise\n  function f\n", 1, "needs a name"},
    {"real a\n  function f\nreal a\n  function g\n", 3, "used twice"},
    {"real a\n  limit 5\n", 2, "takes no 'limit'"},
    {"real a\n  function\n", 2, "needs a value"},
    {"real a\n  why x\n", 1, "matches nothing"},
    {"real a\n  function-regex (\n", 2, "bad regex"},
    {"real a\n  function f\nformat 1\n", 3, "before the first rule"},
    {"format one\n", 1, "takes a number"},
    {"format 2\n", 0, ":1: rule format 2 is newer"},
    {"rename a\n  from x\n", 1, "both a 'from' and a 'to'"},
    {"rename a\n  from x\n  from y\n  to z\n", 3, "given twice"},
    {"noise a\n  function f\n  limit 5 # few\n", 3, "not '5 # few'"},
    {"noise a\n  function f\n  kind lyout\n", 3, "did you mean 'layout'?"},
    {"noise a\n  follows x f\n", 2, "whole number above 0"},
    {"noise a\n  follows 2 f\n", 1, "needs a 'witness'"},
    {"noise a\n  function f\n  callees yes\n", 1, "needs an 'under'"},
    {"rewrite a\n  function x\n  merge maybe\n", 3, "yes or no"},
    {"rewrite a\n  function x\n  file y\n", 1, "exactly one of"},
    {"rewrite a\n  function-regex (x)\n  to $2\n", 1, "names none of"},
};

START_TEST(a_mistake_is_reported_once_with_its_line)
{
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "a.rules", mistakes[_i].text);
    ck_assert_uint_eq(set->problems.count, 1);
    ck_assert_uint_eq(set->problems.items[0].line, mistakes[_i].line);
    assert_has(set->problems.items[0].message, mistakes[_i].message);
}
END_TEST

/* The literal that screens names must never screen out a match. */
static const char *const regexes[][2] = {
    {"ab?c", "ac"},
    {"abc|x", "x"},
    {"(?i)abc", "ABC"},
    {"a{0,2}bc", "bc"},
    {"^(ab)*c", "c"},
    {"^a*bc", "bc"},
    {"\\x61bc", "abc"},
    {"[]x]yz", "]yz"},
    {"ab+c", "abbc"},
    {"a\\.?b", "ab"},
    {"\\Qa|\\E", "a|"},
    {"x(?!abc)", "x"},
    {"[[:alpha:]]]x", "a]x"},
    {"a{x|y}", "y}"},
    {"^f\\(int\\)$", "f(int)"},
    {"^_?dl_?(?:m?open|v?sym)", "dlsym"},
    {"^(?:a|bc)+d", "bcaad"},
    {"^(?!x)a{2}b", "aab"},
    {"^(a(?1)?b)c", "aabbc"},
    {"(?<=x)-y", "-yx-y"},
    {"[ ]a|b", "b"},
    {"^ab", "ab"},
    {"a_literal_that_is_longer_than_what_is_kept", "a_literal_that_is_longer_than_what_is_kept"},
};

START_TEST(a_regex_matches_whatever_its_literals)
{
    Pattern pattern = {.text = regexes[_i][0]};
    pattern_make_regex(scope, &pattern);
    Sketch sketch = sketch_of(regexes[_i][1]);
    Sketch required = pattern_sketch(&pattern);
    ck_assert(sketch_allows(&required, &sketch) &&
              pattern_matches(matcher_new(scope), &pattern, regexes[_i][1]));
}
END_TEST

START_TEST(a_regex_at_its_match_limit_is_an_error)
{
    extra_rules = "real slow\n  function-regex ^(a|aa)+$\n";
    assert_has(refusal(profile("1 f"),
                       profile("1 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab")),
               "extra.rules:2: the regex gave up");
}
END_TEST

START_TEST(a_rewrite_may_not_break_a_name)
{
    extra_rules = "rewrite half\n  function-regex .$\n";
    assert_has(refusal(profile("1 f"), profile("1 caf\xc3\xa9")),
               "extra.rules:2: the rewrite splits a character");
    Text doubling = {.scope = scope};
    for (int i = 0; i < 21; i++)
        text_addf(&doubling, "rewrite r%d\n function-regex ^f.*\n to $0$0\n", i);
    extra_rules = doubling.data;
    assert_has(refusal(profile("1 f"), profile("2 f")), "name length limit");
}
END_TEST

START_TEST(a_rewrite_joins_or_sums)
{
    extra_rules = "rewrite numbers\n  function-regex _[0-9]+$\nrewrite copies\n  function $copy\n  "
                  "merge yes\n";
    infers = false;
    const Result *result =
        SIFT("50 job_1; 10 f; 20 f$copy; 5 two_1; 6 two_2", "57 job_2; 31 f; 7 two_3; 8 two_4");
    ck_assert(real_of(result, "job_1") == 7 && real_of(result, "f$copy") == 1 &&
              !are_joined(result, "two_1", "two_3"));
}
END_TEST

START_TEST(a_rule_keeps_to_its_scenario_event_and_place)
{
    extra_rules = "noise a\n function a\n scenario in*\nnoise b\n function b\n scenario "
                  "out*\nnoise c\n function c\n event Dr\nnoise d\n file d.c\n";
    const Result *result =
        SIFT("1 a; 1 b; 1 c; 1 src/d.c|d; 1 odd.c|e", "2 a; 2 b; 2 c; 2 src/d.c|d; 2 odd.c|e");
    ck_assert(noise_of(result, "a") == 1 && noise_of(result, "d") == 1 &&
              result->totals.noise == 2);
}
END_TEST

START_TEST(real_beats_noise_and_the_last_noise_wins)
{
    extra_rules =
        "real keep\n function f\nnoise first\n function f\n function g\nnoise last\n function g\n";
    const Result *result = SIFT("1 f; 1 g", "3 f; 4 g");
    assert_has(entry_of(result, "f")->reason, "rule keep keeps it real");
    ck_assert(real_of(result, "f") == 2 &&
              string_equal(entry_of(result, "g")->rules.items[0]->name, "last"));
}
END_TEST

TESTS_OF("rules")
{
    ADD_LOOP(tests, a_mistake_is_reported_once_with_its_line, mistakes);
    ADD_LOOP(tests, a_regex_matches_whatever_its_literals, regexes);
    tcase_add_test(tests, a_regex_at_its_match_limit_is_an_error);
    tcase_add_test(tests, a_rewrite_may_not_break_a_name);
    tcase_add_test(tests, a_rewrite_joins_or_sums);
    tcase_add_test(tests, a_rule_keeps_to_its_scenario_event_and_place);
    tcase_add_test(tests, real_beats_noise_and_the_last_noise_wins);
}
