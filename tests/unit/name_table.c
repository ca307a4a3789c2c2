/* A table of names that several comparisons share. */
#include "support.h"

#include "normalise/normalise.h"
#include "read/read.h"
#include "rules/finder.h"

static RuleSet *rules_of(const char *text)
{
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "a.rules", text);
    ck_assert_uint_eq(set->problems.count, 0);
    ruleset_seal(set);
    return set;
}

static const Builds *builds_in(NameTable *names, const RuleSet *set, const char *scenario,
                               const char *sketch)
{
    const char *text = profile(sketch);
    const Profile *read =
        read_profiles(scope, source_from_memory(scope, "input", text, strlen(text)),
                      (ReadOptions){0})
            .items[0];
    RuleContext context = {{&scenario, 1, 1}, .event = "Ir"};
    return normalise(scope, read, read,
                     (NormaliseOptions){ruleset_rewrites(scope, set, &context), .names = names})
        .items;
}

static const char *first_key(const Builds *builds)
{
    return builds->sides[BASE].functions.items[0].key;
}

START_TEST(a_name_is_rewritten_once_and_its_rules_are_cited_each_time)
{
    const RuleSet *set = rules_of("rewrite a\n function _v2\nrewrite b\n file old/\n");
    NameTable *names = name_table_new(scope);
    const char *key = first_key(builds_in(names, set, "x", "5 old/a.c|f_v2"));
    ck_assert_str_eq(key, "f");
    ck_assert_uint_eq(builds_in(names, set, "x", "5 g")->rewrites.count, 0);
    const Builds *again = builds_in(names, set, "x", "7 old/a.c|f_v2");
    ck_assert_ptr_eq(first_key(again), key);
    ck_assert_uint_eq(again->rewrites.count, 2);
}
END_TEST

START_TEST(a_rewrite_for_one_scenario_does_not_reach_the_next)
{
    const RuleSet *set = rules_of("rewrite a\n function _v2\n scenario x\n");
    NameTable *names = name_table_new(scope);
    ck_assert_str_eq(first_key(builds_in(names, set, "x", "5 f_v2")), "f");
    ck_assert_str_eq(first_key(builds_in(names, set, "y", "5 f_v2")), "f_v2");
    ck_assert_str_eq(first_key(builds_in(names, set, "x", "5 f_v2")), "f");
}
END_TEST

/* More regexes than a table keeps the answers of, of which each name has exactly one. */
START_TEST(each_regex_keeps_its_own_answer)
{
    enum { RULES = 300 };
    Text rules = {.scope = scope};
    Text sketch = {.scope = scope};
    for (int i = 0; i < RULES; i++) {
        text_addf(&rules, "real r%d\n function-regex (?:^f%d$)\n", i, i);
        text_addf(&sketch, "5 f%d;", i);
    }
    const RuleSet *set = rules_of(rules.data);
    NameTable *names = name_table_new(scope);
    for (int pass = 0; pass < 2; pass++) {
        Finder *finder = finder_of_builds(scope, set, builds_in(names, set, "x", sketch.data));
        for (int i = 0; i < RULES; i++) {
            Hits hits = finder_select(finder, set->in_force.items[i]);
            ck_assert_uint_eq(hits.count, SIDES);
            ck_assert_str_eq(hits.items[0].function->name, string_format(scope, "f%d", i));
        }
    }
}
END_TEST

START_TEST(names_that_never_come_again_do_not_pile_up)
{
    enum { COMPARISONS = 300, NAMES = 100 };
    NameTable *names = name_table_new(scope);
    for (int i = 0; i < COMPARISONS * NAMES; i++) {
        if (i % NAMES == 0)
            name_table_begin(names, 0);
        name_table_use(names, name_table_put(names, NAME_OF_FUNCTION, COUNT(i), strlen(COUNT(i))));
    }
    ck_assert_uint_lt(name_table_count(names, NAME_OF_FUNCTION), COMPARISONS * NAMES / 2);
}
END_TEST

TESTS_OF("name_table")
{
    tcase_add_test(tests, a_name_is_rewritten_once_and_its_rules_are_cited_each_time);
    tcase_add_test(tests, a_rewrite_for_one_scenario_does_not_reach_the_next);
    tcase_add_test(tests, each_regex_keeps_its_own_answer);
    tcase_add_test(tests, names_that_never_come_again_do_not_pile_up);
}
