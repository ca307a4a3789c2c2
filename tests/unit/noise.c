#include "support.h"

/* Start-up and the program each call sscanf this many times, at 100 a call and 1,000 below it. */
static const char *scanning(int at_start, int own)
{
    return profile(string_format(
        scope,
        "5 start; 1*%d>pthread_getattr_np; 1*%d>main; %d pthread_getattr_np; %d*%d>sscanf; 50 "
        "main; %d*%d>sscanf; %d sscanf; %d*%d>scan; %d scan",
        1124 * at_start, 50 + 1100 * own, 24 * at_start, at_start, 1100 * at_start, own, 1100 * own,
        100 * (at_start + own), at_start + own, 1000 * (at_start + own), 1000 * (at_start + own)));
}

static const struct {
    int at_start, own;
} moves[] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {6, 2}, {-3, -1}};

START_TEST(one_row_is_split_by_who_caused_it)
{
    const Result *result =
        sift(scanning(40, 4), scanning(40 + moves[_i].at_start, 4 + moves[_i].own));
    ck_assert_int_eq(noise_of(result, "scan"), 1000LL * moves[_i].at_start);
    ck_assert_int_eq(real_of(result, "scan"), 1000LL * moves[_i].own);
}
END_TEST

#define LOADING(start, own, lookups)                                                               \
    "1 _start; 1*" start ">_dl_start; 1*" own ">main; 9 _dl_start; 1*" start                       \
    ">catch; 9 main; 1*" own ">dlopen; 9 dlopen; 1*" own ">catch; 5 catch; 2*" lookups ">map; "    \
    "5 map; 1*10>catch; 9*" lookups ">do_lookup_x; " lookups " do_lookup_x"

START_TEST(a_programs_own_dlopen_is_real_through_a_cycle)
{
    extra_rules = "noise start\n under _dl_start\n";
    const char *base = LOADING("40000", "4000", "44000");
    ck_assert_int_eq(real_of(SIFT(base, LOADING("40000", "26000", "66000")), "do_lookup_x"), 22000);
    ck_assert_int_eq(noise_of(SIFT(base, LOADING("48000", "4000", "52000")), "do_lookup_x"), 8000);
}
END_TEST

/* A longer search list slows look-ups alone, at start-up and in lazy binding alike. */
#define BINDING(start, start_calls, lazy, lazy_calls, hashing, lookups)                            \
    "1 _start; 1*" start ">_dl_start; " lazy_calls "*" lazy                                        \
    ">_dl_fixup; 0 _dl_start; " start_calls "*" start ">look; 0 _dl_fixup; " lazy_calls "*" lazy   \
    ">look; " hashing " look; 9*" lookups ">do_lookup_x; " lookups " do_lookup_x"

START_TEST(start_up_and_lazy_binding_share_their_look_ups)
{
    presume = "20000";
    const char *base = BINDING("40000", "80", "10000", "20", "20000", "30000");
    const Result *result = SIFT(base, BINDING("46000", "84", "12000", "20", "20800", "37200"));
    ck_assert(result->totals.noise == 8000 && !result->totals.slower && !result->totals.faster);
    assert_has(entry_of(result, "do_lookup_x")->reason, "under _dl_start or _dl_fixup");
    result = SIFT(base, BINDING("44000", "88", "10500", "21", "21800", "32700"));
    ck_assert_int_eq(result->totals.noise, 0);
    assert_has(entry_of(result, "do_lookup_x")->reason, "_dl_fixup was called 20 times, then 21");
}
END_TEST

#define MAPS "1200 pthread_getattr_np; 50000 __vfscanf_internal"

/* The function, whether it is excused, and what its reason says. With no candidate, a diff. */
static const struct {
    const char *base, *candidate, *function;
    bool is_noise;
    const char *reason;
} verdicts[] = {
    {MAPS, "1224 pthread_getattr_np; 51203 __vfscanf_internal", "__vfscanf_internal", true,
     "the witness pthread_getattr_np changed by +24"},
    {MAPS, "1200 pthread_getattr_np; 51203 __vfscanf_internal", "__vfscanf_internal", false,
     "did not change"},
    {MAPS, "1224 pthread_getattr_np; 52400 __vfscanf_internal", "__vfscanf_internal", false,
     "accounts for at most"},
    {MAPS, "1176 pthread_getattr_np; 51203 __vfscanf_internal", "__vfscanf_internal", false,
     "moved against"},
    {MAPS, "2400 pthread_getattr_np; 100000 __vfscanf_internal", "__vfscanf_internal", false,
     "over the limit of 40,000"},
    {"1 f; 1*2000>pthread_getattr_np; 1*500>g; 1000 pthread_getattr_np; "
     "9*1000>____strtoul_l_internal; 0 g; 5*500>____strtoul_l_internal; 1500 "
     "____strtoul_l_internal",
     "1 f; 1*2000>pthread_getattr_np; 1*600>g; 1000 pthread_getattr_np; "
     "9*1000>____strtoul_l_internal; 0 g; 5*600>____strtoul_l_internal; 1600 "
     "____strtoul_l_internal",
     "____strtoul_l_internal", false,
     "proc-maps-digits matched, but the change did not arise under"},
    {"3000 __tunables_init; 1*1>f; 1 f; 2*400>getenv; 400 getenv",
     "4000 __tunables_init; 1*1>f; 1 f; 2*500>getenv; 500 getenv", "getenv", true,
     "called equally often"},
    {"3000 __tunables_init; 400 getenv", "4000 __tunables_init; 800 getenv", "getenv", false,
     "needs a call graph"},
    {"1217 __vfscanf_internal", NULL, "__vfscanf_internal", false, "is not listed"},
    {"90000 _int_malloc", "91000 _int_malloc", "_int_malloc", false,
     "malloc is not listed on both sides"},
    {"500 malloc; 90000 _int_malloc", "500 malloc; 190000 _int_malloc", "_int_malloc", false,
     "over the limit of 9,000 (10% of 90,000)"},
    {"9000000 _int_malloc; 1 f", NULL, "_int_malloc", false,
     "over the limit of 150,000 for a diff"},
    {"5000000 f; 9000 _int_malloc", NULL, "_int_malloc", false, "could hide a change in realloc"},
    {"1 f; 9*486>memchr; 486 memchr", "1 f; 9*630>memchr; 630 memchr", "memchr", true,
     "called equally often"},
    {"1 f; 9*80000>memcmp; 80000 memcmp", "1 f; 10*80300>memcmp; 80300 memcmp", "memcmp", false,
     "called 9 times, then 10"},
    {"1 f; 9*486>memchr; 486 memchr", "1 f; 9*631>memchr; 631 memchr", "memchr", false,
     "145 is over its limit of 16 for each of 9 calls"},
    {"1 f; 9*9000>hashbrown::insert; 9000 hashbrown::insert; 1 core::hash::sip::write",
     "1 f; 9*9721>hashbrown::insert; 9721 hashbrown::insert; 1 core::hash::sip::write",
     "hashbrown::insert", false, "over its limit of 8% of the function's 9,000"},
    {"80000 memcmp", "80300 memcmp", "memcmp", false, "needs a call graph"},
    {"1 f; 1*99>pthread_getattr_np; 99 pthread_getattr_np",
     "1 f; 2*198>pthread_getattr_np; 198 pthread_getattr_np", "pthread_getattr_np", false,
     "called 1 time, then 2"},
    {"5 work", "5 work; 400000000 jent_keccakp_1600", "jent_keccakp_1600", false, "new"},
    {"1 f; 10*500>g; 500 g", "1 f; 20*1000>g; 1000 g", "g", false,
     "called more: 10 -> 20 calls, about 50 each; f makes 10 more calls"},
    {"1 f; 10*500>g; 500 g", "1 f; 10*900>g; 900 g", "g", false,
     "more per call: the same 10 calls, 50 -> 90 each"},
    {"1 a::T::add; 10*510>__rust_alloc; 10 __rust_alloc; 10*500>malloc; 500 malloc",
     "1 a::T::add; 30*1530>__rust_alloc; 30 __rust_alloc; 30*1500>malloc; 1500 malloc", "malloc",
     false, "T::add makes 20 more allocator calls"},
    {"1 copy; 10*500>memcpy; 500 memcpy", "1 copy; 10*9000>memcpy; 9000 memcpy", "memcpy", false,
     "mostly in memcpy calls from copy"},
    {"1 grow; 10*590>realloc; 90 realloc; 10*500>memcpy; 500 memcpy",
     "1 grow; 10*9090>realloc; 90 realloc; 10*9000>memcpy; 9000 memcpy", "memcpy", false,
     "mostly in memcpy calls from grow"},
};

START_TEST(each_verdict_gives_its_evidence)
{
    presume = "10000000";
    const Result *result = verdicts[_i].candidate ? SIFT(verdicts[_i].base, verdicts[_i].candidate)
                                                  : sift(diff(verdicts[_i].base), NULL);
    const Entry *entry = entry_of(result, verdicts[_i].function);
    ck_assert_int_eq(verdicts[_i].is_noise ? entry->real : entry->noise, 0);
    assert_has(entry->reason, verdicts[_i].reason);
}
END_TEST

START_TEST(a_witness_with_no_ratio_asks_for_proportion)
{
    extra_rules = "noise n\n witness w\n function f\n function g\n";
    const Result *result = SIFT("1000 w; 50000 f; 50000 g", "1024 w; 51200 f; 69000 g");
    ck_assert(noise_of(result, "f") == 1200 && real_of(result, "g") == 19000);
}
END_TEST

START_TEST(under_with_functions_takes_only_those)
{
    extra_rules = "noise n\n under setup\n function f\n";
    const Result *result = SIFT("1 main; 1*200>setup; 0 setup; 1*100>f; 1*100>g; 100 f; 100 g",
                                "1 main; 1*260>setup; 0 setup; 1*110>f; 1*150>g; 110 f; 150 g");
    ck_assert(noise_of(result, "f") == 10 && real_of(result, "g") == 50);
    assert_has(entry_of(SIFT("100 f", "110 f"), "f")->reason, "needs a call graph");
}
END_TEST

TESTS_OF("noise")
{
    ADD_LOOP(tests, one_row_is_split_by_who_caused_it, moves);
    ADD_LOOP(tests, each_verdict_gives_its_evidence, verdicts);
    tcase_add_test(tests, a_programs_own_dlopen_is_real_through_a_cycle);
    tcase_add_test(tests, start_up_and_lazy_binding_share_their_look_ups);
    tcase_add_test(tests, a_witness_with_no_ratio_asks_for_proportion);
    tcase_add_test(tests, under_with_functions_takes_only_those);
}
