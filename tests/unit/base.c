#include "base/index.h"
#include "base/sets.h"
#include "base/table.h"
#include "base/unicode.h"
#include "support.h"

START_TEST(counts_are_read_and_written_with_commas)
{
    int64_t value;
    ck_assert(count_parse("1,234,567", 9, &value) && value == 1234567);
    ck_assert(!count_parse("12,34", 5, &value) && !count_parse(",123", 4, &value));
    ck_assert(!count_parse("9223372036854775808", 19, &value));
    ck_assert(string_equal(SIGNED(1000), "+1,000") && string_equal(SIGNED(0), "0"));
    ck_assert(string_equal(COUNT(-INT64_MAX), "-9,223,372,036,854,775,807"));
}
END_TEST

START_TEST(percentages_are_exact)
{
    Limit limit;
    ck_assert(limit_parse("0.2%", &limit));
    ck_assert_int_eq(limit_of(limit, 9000000000000000500), 18000000000000001);
    ck_assert(!limit_parse("%", &limit) && !limit_parse("1.%", &limit) &&
              !limit_parse("-1", &limit) && !limit_parse("0,5%", &limit) &&
              !limit_parse("1.5", &limit));
}
END_TEST

START_TEST(controls_and_invisible_characters_are_shown_as_text)
{
    ck_assert_str_eq(unicode_printable(scope, "a\x1b[2J\xc2\x9b\xff"), "a\\x1b[2J\\xc2\\x9b\\xff");
    ck_assert_str_eq(unicode_printable(scope, "\xe2\x80\x8b"), "\\xe2\\x80\\x8b");
    ck_assert_str_eq(unicode_printable(scope, "\xe2\x80\xa8"), "\\xe2\\x80\\xa8");
    ck_assert_str_eq(unicode_printable(scope, "\xd8\x9c"), "\\xd8\\x9c");
    ck_assert(!unicode_is_valid(scope, "\xed\xa0\x80", 3));
    ck_assert(!unicode_is_valid(scope, "\xc3\xb6", 1));
    ck_assert_uint_eq(unicode_width("e\xcc\x81\xe4\xb8\xad"), 3);
    ck_assert_str_eq(unicode_printable(scope, "gr\xc3\xb6\xc3\x9f"), "gr\xc3\xb6\xc3\x9f");
    ck_assert_uint_le(
        unicode_width(unicode_fit(
            scope, "\xe4\xb8\xad\xe4\xb8\xad\xe4\xb8\xad\xe4\xb8\xad\xe4\xb8\xad::long_name", 12)),
        12);
}
END_TEST

static void fail_in_child(Scope *parent, void *context)
{
    scope_fail_at(scope_child(parent), context, 7, "%s", "no good");
}

START_TEST(a_failure_reaches_the_nearest_try)
{
    ck_assert(!scope_try(scope, fail_in_child, "a.txt"));
    ck_assert_str_eq(scope_error(scope), "a.txt:7: no good");
}
END_TEST

START_TEST(an_index_sorts_by_key_then_item)
{
    Index index = {0};
    for (uint32_t i = 0; i < 1000; i++)
        VEC_PUSH(scope, index, (Keyed){hash_mix(0, i % 25), 999 - i, 0});
    index_sort(scope, &index);
    for (size_t i = 1; i < index.count; i++)
        ck_assert(i % 40 ? index.items[i - 1].item < index.items[i].item
                         : index.items[i - 1].key < index.items[i].key);
    ck_assert_uint_eq(index_run_end(&index, 40), 80);
}
END_TEST

static void fail_on(Scope *inner, void *target)
{
    scope_fail(target ? target : inner, "%s", target ? "outer" : "later");
}

static void fail_past_an_inner_try(Scope *outer, void *inner)
{
    scope_try(inner, fail_on, outer);
    ck_abort_msg("the inner try caught the outer scope's failure");
}

static void fail_inside(Scope *outer, void *inner)
{
    (void)outer;
    fail_on(inner, NULL);
}

START_TEST(a_failure_that_passes_over_a_try_leaves_nothing_behind)
{
    Scope *inner = scope_child(scope);
    ck_assert(!scope_try(scope, fail_past_an_inner_try, inner));
    ck_assert_str_eq(scope_error(scope), "outer");
    ck_assert(!scope_try(scope, fail_inside, inner));
    ck_assert_str_eq(scope_error(scope), "later");
}
END_TEST

START_TEST(joined_sets_have_one_root)
{
    Set items[4] = {{0}};
    set_join(&items[0], &items[1]);
    set_join(&items[2], &items[0]);
    const Set *root = set_join(&items[1], &items[2]);
    ck_assert(set_root(&items[2]) == root && root->others == 2 && set_root(&items[3]) != root);
}
END_TEST

TESTS_OF("base")
{
    tcase_add_test(tests, a_failure_that_passes_over_a_try_leaves_nothing_behind);
    tcase_add_test(tests, joined_sets_have_one_root);
    tcase_add_test(tests, counts_are_read_and_written_with_commas);
    tcase_add_test(tests, percentages_are_exact);
    tcase_add_test(tests, controls_and_invisible_characters_are_shown_as_text);
    tcase_add_test(tests, a_failure_reaches_the_nearest_try);
    tcase_add_test(tests, an_index_sorts_by_key_then_item);
}
