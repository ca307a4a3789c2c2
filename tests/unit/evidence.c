/* What each kind of evidence adds, and what no score can overrule. */
#include <stdlib.h>

#include "pair/score/bits.h"
#include "support.h"

static bool pairs(const char *base, const char *candidate, const char *old, const char *fresh)
{
    const Result *result = SIFT(base, candidate);
    return are_joined(result, old, fresh) && entry_of(result, fresh)->match != MATCH_INLINING;
}

static const char *reason_of(const char *base, const char *candidate, const char *function)
{
    return entry_of(SIFT(base, candidate), function)->reason;
}

START_TEST(logarithms_are_within_a_fortieth_of_a_bit)
{
    static const struct {
        int64_t number;
        int hundredths;
    } known[] = {{-5, 0},  {0, 0},    {1, 0},      {2, 100},
                 {3, 158}, {10, 332}, {1000, 997}, {INT64_MAX, 6300}};
    for (size_t i = 0; i < LENGTH_OF(known); i++)
        ck_assert_int_le(abs(100 * bits_of(known[i].number) - FEATURE_ONE * known[i].hundredths),
                         100 * FEATURE_ONE / 40);
}
END_TEST

START_TEST(a_large_equal_cost_says_more_than_a_small_one)
{
    ck_assert(pairs("91927 a::T::sum", "91927 a::T::mix", "a::T::sum", "a::T::mix"));
    ck_assert(!pairs("5 a::T::sum", "5 a::T::mix", "a::T::sum", "a::T::mix"));
}
END_TEST

START_TEST(a_cost_that_many_functions_have_says_little)
{
    Text crowd = {.scope = scope};
    for (int i = 0; i < 300; i++)
        text_addf(&crowd, "91927 other%d; ", i);
    ck_assert(!pairs(string_format(scope, "%s 91927 a::T::sum", crowd.data),
                     string_format(scope, "%s 91927 a::T::mix", crowd.data), "a::T::sum",
                     "a::T::mix"));
}
END_TEST

START_TEST(an_equal_cost_alone_is_only_a_hint)
{
    const Result *result =
        SIFT("9 main; 1*91927>checksum; 91927 checksum", "9 main; 1*91927>prices; 91927 prices");
    ck_assert(real_of(result, "prices") == 91927 && real_of(result, "checksum") == -91927);
    assert_has(entry_of(result, "prices")->reason, "it may have been checksum");
    assert_has(entry_of(result, "prices")->reason, "but too little else agrees");
    assert_has(entry_of(result, "checksum")->reason, "it may have become prices");
}
END_TEST

START_TEST(unlike_functions_are_no_hint)
{
    ck_assert(!strstr(reason_of("900 a::T::sum", "31 a::T::mix", "a::T::mix"), "may have"));
}
END_TEST

START_TEST(a_place_vouches_only_where_the_costs_coincide)
{
    ck_assert(pairs("91927 a::T::sum", "91950 a::T::mix", "a::T::sum", "a::T::mix"));
    ck_assert(!pairs("91927 a::T::sum", "93500 a::T::mix", "a::T::sum", "a::T::mix"));
}
END_TEST

START_TEST(a_replacement_on_the_same_line_is_two_findings)
{
    ck_assert(!pairs("9 a.c|main; 1*1757518>a.c|checksum; 1757518 a.c|checksum",
                     "9 a.c|main; 1*1757519>a.c|count; 1757519 a.c|count", "checksum", "count"));
}
END_TEST

START_TEST(a_renamed_function_that_gains_a_line_is_one_finding)
{
    const Result *result =
        SIFT("9 a.c|main; 500*70500>a.c|render; 1500+40000+20000+1000+750+7250 a.c|render",
             "9 a.c|main; 500*133500>a.c|draw; 1500+40000+20000+63000+1000+750+7250 a.c|draw");
    ck_assert(result->totals.slower == 63000 && result->totals.faster == 0);
    const char *reason = entry_of(result, "draw")->reason;
    assert_has(
        reason,
        "cost 70,500 against 133,500; the same 500 calls; the same caller, at the same point");
    assert_has(reason, "the same cost on 6 of 7 lines; the same place in the same file");
}
END_TEST

START_TEST(the_slot_tells_twins_apart)
{
    const char *base = "9 main; 7*701>alpha; 1*5>fence; 7*701>beta; 701 alpha; 701 beta; 5 fence";
    const char *candidate = "9 main; 7*701>psi; 1*5>fence; 7*701>chi; 701 psi; 701 chi; 5 fence";
    ck_assert(pairs(base, candidate, "alpha", "psi") && pairs(base, candidate, "beta", "chi"));
}
END_TEST

START_TEST(other_callees_count_against)
{
    const char *base = "9 main; 700*9900>alpha; 9010 alpha; 9*90>parse; 90 parse; 80 print";
    const char *same = "9 main; 700*9900>omega; 9011 omega; 8*90>parse; 90 parse; 80 print";
    const char *other = "9 main; 700*9900>omega; 9011 omega; 8*80>print; 90 parse; 80 print";
    ck_assert(pairs(base, same, "alpha", "omega") && !pairs(base, other, "alpha", "omega"));
}
END_TEST

START_TEST(statics_of_one_name_are_no_spellings_of_one_routine)
{
    const Result *result = sift(diff("200 html.c|draw; 70 tex.c|draw; -190 xml.c|draw"), NULL);
    ck_assert(result->totals.slower == 270 && result->totals.faster == -190);
}
END_TEST

START_TEST(lambdas_whose_changes_do_not_cancel_stay_apart)
{
    const Result *result =
        sift(diff("-1200 f::{lambda()#1}; -1210 f::{lambda()#2}; 9000 f::{lambda()#3}"), NULL);
    ck_assert_int_eq(result->totals.slower, 9000);
}
END_TEST

START_TEST(a_lone_family_of_instances_needs_a_like_cost)
{
    const Result *result =
        SIFT("900 a::De<R>::next", "50000 <a::De<a::Str>>::next; 50000 <a::De<a::Bytes>>::next");
    ck_assert_int_eq(result->totals.slower, 100000);
}
END_TEST

START_TEST(a_pair_is_evidence_for_its_callees)
{
    const char *base = "9 a::x::T::run; 70*5010>step; 5010 step";
    ck_assert(pairs(base, "9 a::y::T::run; 70*5010>tick; 5010 tick", "step", "tick"));
    ck_assert(!pairs(base, "400 b::other; 70*5010>tick; 5010 tick", "step", "tick"));
}
END_TEST

START_TEST(a_word_and_a_caller_need_a_like_cost)
{
    const char *base = "9 main; 900*46800>a::Token::put_text; 46800 a::Token::put_text";
    ck_assert(pairs(base, "9 main; 900*47900>a::Token::get_text; 47900 a::Token::get_text",
                    "a::Token::put_text", "a::Token::get_text"));
    ck_assert(!pairs(base, "9 main; 900*69960>a::Token::get_text; 69960 a::Token::get_text",
                     "a::Token::put_text", "a::Token::get_text"));
}
END_TEST

START_TEST(a_pair_does_not_vote_for_itself)
{
    ck_assert(!strstr(reason_of("7001 z::old::A::one", "7001 z::new::A::one", "z::new::A::one"),
                      "became"));
    assert_has(reason_of("7001 z::old::A::one; 80 z::old::A::two",
                         "7001 z::new::A::one; 80 z::new::A::two", "z::new::A::one"),
               "old became new in 1 other pair;");
}
END_TEST

START_TEST(siblings_that_cost_the_same_stay_apart)
{
    const char *base =
        "360 json::Codec::open_state; 90000 json::Codec::update; 2500 json::Codec::digest";
    const char *candidate =
        "360 yaml::Codec::open_state; 60000 yaml::Codec::update; 6700 yaml::Codec::digest";
    ck_assert(!pairs(base, candidate, "json::Codec::open_state", "yaml::Codec::open_state"));
    assert_has(reason_of(base, candidate, "yaml::Codec::open_state"),
               "two spellings differ in cost");
}
END_TEST

START_TEST(a_move_whose_costliest_part_is_unchanged_is_no_swap)
{
    ck_assert(pairs("900000 old::T::open; 900 old::T::update; 250 old::T::digest",
                    "900000 new::T::open; 600 new::T::update; 670 new::T::digest", "old::T::update",
                    "new::T::update"));
}
END_TEST

START_TEST(one_slower_function_in_a_move_is_no_swap)
{
    ck_assert(
        pairs("90000 old::T::update", "160000 new::T::update", "old::T::update", "new::T::update"));
}
END_TEST

START_TEST(instances_are_no_siblings)
{
    ck_assert(pairs("900 put<Old>(int); 2500 get<Old>(int); 700 end<Old>(int)",
                    "600 put<New>(int); 3700 get<New>(int); 990 end<New>(int)", "get<Old>(int)",
                    "get<New>(int)"));
}
END_TEST

START_TEST(a_near_tie_stays_unpaired)
{
    ck_assert(!pairs("9000 a::x::T::get; 9100 a::y::T::get", "9500 a::z::T::get", "a::y::T::get",
                     "a::z::T::get"));
}
END_TEST

START_TEST(instances_that_run_in_both_builds_stay_apart)
{
    const Result *result = SIFT("500 by<'a'>; 24500 by<'b'>", "21500 by<'a'>; 3500 by<'b'>");
    ck_assert(result->totals.slower == 21000 && result->totals.faster == -21000);
}
END_TEST

START_TEST(a_line_number_in_a_name_may_shift)
{
    infers = false;
    const Result *result = SIFT("8214 total cart.py:41", "9077 total cart.py:43");
    ck_assert(result->totals.slower == 863 && result->totals.faster == 0);
}
END_TEST

START_TEST(three_spellings_of_one_routine_are_one_entry)
{
    const Result *result =
        sift(diff("731204 __memcpy_sse2_unaligned; -402118 __memcpy_evex_unaligned_erms; "
                  "66530 memcpy@GLIBC_2.2.5"),
             NULL);
    ck_assert(result->entries.count == 1 && result->totals.real == 395616);
}
END_TEST

START_TEST(a_function_with_too_many_lookalikes_says_so)
{
    Text sides[SIDES] = {{.scope = scope}, {.scope = scope}};
    for (int i = 0; i < 100; i++)
        for (Side side = BASE; side < SIDES; side++)
            text_addf(&sides[side], "50 %c%c%c;", side == BASE ? 'p' : 'q', 'a' + i / 10,
                      'a' + i % 10);
    assert_has(reason_of(sides[BASE].data, sides[CANDIDATE].data, "qaa"), "too many lookalikes");
}
END_TEST

TESTS_OF("evidence")
{
    tcase_add_test(tests, logarithms_are_within_a_fortieth_of_a_bit);
    tcase_add_test(tests, a_large_equal_cost_says_more_than_a_small_one);
    tcase_add_test(tests, a_cost_that_many_functions_have_says_little);
    tcase_add_test(tests, an_equal_cost_alone_is_only_a_hint);
    tcase_add_test(tests, unlike_functions_are_no_hint);
    tcase_add_test(tests, a_place_vouches_only_where_the_costs_coincide);
    tcase_add_test(tests, a_replacement_on_the_same_line_is_two_findings);
    tcase_add_test(tests, a_renamed_function_that_gains_a_line_is_one_finding);
    tcase_add_test(tests, the_slot_tells_twins_apart);
    tcase_add_test(tests, other_callees_count_against);
    tcase_add_test(tests, statics_of_one_name_are_no_spellings_of_one_routine);
    tcase_add_test(tests, lambdas_whose_changes_do_not_cancel_stay_apart);
    tcase_add_test(tests, a_lone_family_of_instances_needs_a_like_cost);
    tcase_add_test(tests, a_pair_is_evidence_for_its_callees);
    tcase_add_test(tests, a_word_and_a_caller_need_a_like_cost);
    tcase_add_test(tests, a_pair_does_not_vote_for_itself);
    tcase_add_test(tests, siblings_that_cost_the_same_stay_apart);
    tcase_add_test(tests, a_move_whose_costliest_part_is_unchanged_is_no_swap);
    tcase_add_test(tests, one_slower_function_in_a_move_is_no_swap);
    tcase_add_test(tests, instances_are_no_siblings);
    tcase_add_test(tests, a_near_tie_stays_unpaired);
    tcase_add_test(tests, instances_that_run_in_both_builds_stay_apart);
    tcase_add_test(tests, a_line_number_in_a_name_may_shift);
    tcase_add_test(tests, three_spellings_of_one_routine_are_one_entry);
    tcase_add_test(tests, a_function_with_too_many_lookalikes_says_so);
}
