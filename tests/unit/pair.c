#include "support.h"

#define SURE_BASE "7001 z::old::A::one; 8002 z::old::A::two; "
#define SURE_CANDIDATE "7001 z::new::A::one; 8002 z::new::A::two; "

/* With no candidate, the base is a diff. MATCH_NONE means that the two stay apart. */
static const struct {
    const char *kind, *base, *candidate, *old_name, *new_name;
    Match match;
    int64_t real;
} cases[] = {
    {"a clone", "900 scan(int) [clone .warm]; -700 scan(int)", NULL, "scan(int)",
     "scan(int) [clone .warm]", MATCH_NAME, 200},
    {"mangled copies",
     "-100 app::scan; 60 _ZN3app4scan17h0123456789abcdefE; 45 "
     "_ZN3app4scan17hfedcba9876543210E.llvm.9",
     NULL, "app::scan", "_ZN3app4scan17h0123456789abcdefE", MATCH_NAME, 5},
    {"a library's prefix", "4000 _rjem_je_arena_grow", "4000 arena_grow", "_rjem_je_arena_grow",
     "arena_grow", MATCH_NAME, 0},
    {"a module move", "-40 a::x::Conn::new; 40 a::y::z::Conn::new", NULL, "a::x::Conn::new",
     "a::y::z::Conn::new", MATCH_STRUCTURE, 0},
    {"a type in generics",
     "-4154 <a::M as From<a::Plain>>::from; 4154 <a::M as From<a::Inbound>>::from", NULL,
     "<a::M as From<a::Plain>>::from", "<a::M as From<a::Inbound>>::from", MATCH_STRUCTURE, 0},
    {"a function to a method", "-279 a::b::is_valid; 279 a::c::Frame::is_valid", NULL,
     "a::b::is_valid", "a::c::Frame::is_valid", MATCH_STRUCTURE, 0},
    {"merged twins", "5000 a::x::T::get; 1000 a::y::T::get", "1000 a::x::T::get; 5000 a::y::T::get",
     "a::x::T::get", "a::y::T::get", MATCH_STRUCTURE, 0},
    {"twins that hardly change", "9282 a::x::T::get; 7031 a::y::T::get",
     "9313 a::x::T::get; 7000 a::y::T::get", "a::x::T::get", "a::y::T::get", MATCH_NONE, 0},
    {"moved and slower", "1000 a::old::Parser::parse_line", "1500 a::new::Parser::parse_line",
     "a::old::Parser::parse_line", "a::new::Parser::parse_line", MATCH_STRUCTURE, 500},
    {"a moved type in generics", "23457 drop<a::b::Tag>", "20298 drop<a::Tag>", "drop<a::b::Tag>",
     "drop<a::Tag>", MATCH_STRUCTURE, -3159},
    {"a longer C name", "9001 put_html0", "9001 put_html", "put_html0", "put_html", MATCH_STRUCTURE,
     0},
    {"legacy to v0", "900 a::De<R>::next", "500 <a::De<a::Str>>::next; 410 <a::De<a::Bytes>>::next",
     "a::De<R>::next", "<a::De<a::Bytes>>::next", MATCH_STRUCTURE, 10},
    {"a provided method in v0", "90 s::Ser::seq", "90 <a::W as s::Ser>::seq::<u8>", "s::Ser::seq",
     "<a::W as s::Ser>::seq::<u8>", MATCH_STRUCTURE, 0},
    {"a blanket impl in v0", "9 a::f; 8 a::g; 7 a::h; 900 <&T as s::Show>::show",
     "9 a::f::<u8>; 8 a::g::<u8>; 7 a::h::<u8>; 500 <&str as s::Show>::show; 400 <&a::Date as "
     "s::Show>::show",
     "<&T as s::Show>::show", "<&str as s::Show>::show", MATCH_STRUCTURE, 0},
    {"a C name's words in a refactor", SURE_BASE "18671 zbuild_table",
     SURE_CANDIDATE "18671 inflate_build_table", "zbuild_table", "inflate_build_table",
     MATCH_STRUCTURE, 0},
    {"a slower method with the same callers",
     "1 a; 500*900>m::T::eat; 1 b; 7*90>m::T::eat; 1 c; 3*9>m::T::eat; 999 m::T::eat",
     "1 a; 500*990>m::T::take; 1 b; 7*100>m::T::take; 1 c; 3*9>m::T::take; 1099 m::T::take",
     "m::T::eat", "m::T::take", MATCH_FINGERPRINT, 100},
    {"votes inside generics", SURE_BASE "100 f<z::old::A>", SURE_CANDIDATE "900 f<z::new::A>",
     "f<z::old::A>", "f<z::new::A>", MATCH_VOTES, 800},
    {"votes and another change", SURE_BASE "500 f<z::old::A, int>(int)",
     SURE_CANDIDATE "900 f<z::new::A, long>(int)", "f<z::old::A, int>(int)",
     "f<z::new::A, long>(int)", MATCH_VOTES, 400},
    {"a C prefix", "1000 zH_new; 2000 zH_free; 50 zH_get",
     "1005 zTab_new; 2001 zTab_free; 55 zTab_get", "zH_get", "zTab_get", MATCH_VOTES, 5},
    {"a new name in a refactor", SURE_BASE "49143 z::De::parse_decimal",
     SURE_CANDIDATE "49143 z::De::lex_fraction", "z::De::parse_decimal", "z::De::lex_fraction",
     MATCH_FINGERPRINT, 0},
    {"a new name in a renamed type", SURE_BASE "5000 z::old::A::parse",
     SURE_CANDIDATE "5000 z::new::A::take", "z::old::A::parse", "z::new::A::take",
     MATCH_FINGERPRINT, 0},
    {"a near cost on other lines, in another file",
     "9 main; 7*900>a.c|alpha; 310+290+150+90+40+20 a.c|alpha",
     "9 main; 7*905>b.c|omega; 700+105+100 b.c|omega", "alpha", "omega", MATCH_NONE, 0},
    {"the same lines", "31+407+12+96 a.c|llex", "31+407+12+96 a.c|scan_token", "llex", "scan_token",
     MATCH_FINGERPRINT, 0},
    {"the same neighbours", "9 main; 7*990>alpha; 900 alpha; 9*90>leaf; 90 leaf",
     "9 main; 7*990>omega; 900 omega; 9*90>leaf; 90 leaf", "alpha", "omega", MATCH_FINGERPRINT, 0},
    {"an address", "9 main; 1*70>0x10; 70 0x10", "9 main; 1*70>0x30; 70 0x30", "0x10", "0x30",
     MATCH_FINGERPRINT, 0},
    {"addresses that move together", "70 0x10; 90 0x50", "70 0x20; 90 0x60", "0x50", "0x60",
     MATCH_FINGERPRINT, 0},
    {"a lone address", "70 0x10", "70 0x20", "0x10", "0x20", MATCH_NONE, 0},
    {"shifted lambdas", "1200 f::{lambda()#1}; 3021 f::{lambda()#2}",
     "1200 f::{lambda()#2}; 3021 f::{lambda()#3}", "f::{lambda()#2}", "f::{lambda()#3}",
     MATCH_FINGERPRINT, 0},
    {"shifted lambdas in a diff",
     "-1200 f::{lambda()#1}; -1821 f::{lambda()#2}; 3021 f::{lambda()#3}", NULL, "f::{lambda()#1}",
     "f::{lambda()#3}", MATCH_STRUCTURE, 0},
    {"unknown files", "5200 a::T::walk; -5190 a::check", NULL, "a::check", "a::T::walk", MATCH_NONE,
     0},
    {"rows that cancel", "-558 a::Iter::dying_next; 558 b::emit_finished", NULL,
     "a::Iter::dying_next", "b::emit_finished", MATCH_NONE, 0},
    {"a shared last word", "5000 parse_header", "5200 write_header", "parse_header", "write_header",
     MATCH_NONE, 0},
    {"a swap at the same cost", "9 main; 1*91927>checksum; 91927 checksum",
     "9 main; 1*91927>prices; 91927 prices", "checksum", "prices", MATCH_NONE, 0},
    {"a near cost in a refactor", SURE_BASE "50000 z::De::checksum",
     SURE_CANDIDATE "52000 z::De::prices", "z::De::checksum", "z::De::prices", MATCH_NONE, 0},
    {"siblings", "360 h32_new_state; 90000 h32_update; 2500 h32_digest",
     "360 h64_new_state; 60000 h64_update; 6700 h64_digest", "h32_new_state", "h64_new_state",
     MATCH_NONE, 0},
    {"a tie", "500 a::x::T::get; 500 a::y::T::get", "500 a::z::T::get", "a::x::T::get",
     "a::z::T::get", MATCH_NONE, 0},
    {"a damaged name", "-33 ::read; 33 a::T::read", NULL, "::read", "a::T::read", MATCH_NONE, 0},
};

START_TEST(each_kind_of_change_pairs_or_stays_apart)
{
    const Result *result = cases[_i].candidate ? SIFT(cases[_i].base, cases[_i].candidate)
                                               : sift(diff(cases[_i].base), NULL);
    bool is_joined = are_joined(result, cases[_i].old_name, cases[_i].new_name);
    ck_assert_msg(is_joined == (cases[_i].match != MATCH_NONE), "%s", cases[_i].kind);
    const Entry *entry = entry_of(result, cases[_i].new_name);
    ck_assert_msg(!is_joined || (entry->match == cases[_i].match && entry->real == cases[_i].real),
                  "%s: %s", cases[_i].kind, entry->reason);
}
END_TEST

START_TEST(statics_of_one_name_are_two_findings)
{
    const Result *results[] = {
        SIFT("400 html.c|draw; 900 xml.c|draw", "600 html.c|draw; 710 xml.c|draw"),
        sift(diff("200 html.c|draw; -190 xml.c|draw"), NULL)};
    for (size_t i = 0; i < LENGTH_OF(results); i++)
        ck_assert(results[i]->totals.slower == 200 && results[i]->totals.faster == -190);
    ck_assert_int_eq(SIFT("400 old.c|draw", "410 new.c|draw")->totals.slower, 10);
    ck_assert_int_eq(
        sift(diff("-50 old.c|f; 50 new.c|f; -400 old.c|draw; 410 new.c|draw"), NULL)->totals.slower,
        10);
}
END_TEST

START_TEST(another_cpu_variant_is_one_entry_and_a_warning)
{
    const Result *result = SIFT("120000 __memcpy_avx_unaligned_erms", "210000 memcpy@GLIBC_2.2.5");
    ck_assert(result->entries.count == 1 && result->totals.real == 90000);
    assert_has(result->warnings.items[0], "CPU variants");
}
END_TEST

START_TEST(rules_pair_both_ways_without_inference)
{
    extra_rules = "rename r\n from Old\n to Fresh\ngroup g\n function-regex ^part_\n";
    infers = false;
    const Result *result = SIFT("10 f<a::Fresh>; 9 Older::g; 5 part_a; 7 m::x::T::h",
                                "25 f<a::Old>; 9 Fresher::g; 2 part_b; 4 part_c; 7 m::y::T::h");
    ck_assert(real_of(result, "f<a::Old>") == 15 &&
              entry_of(result, "f<a::Old>")->match == MATCH_RULE && real_of(result, "part_a") == 1);
    ck_assert(!are_joined(result, "Older::g", "Fresher::g") &&
              !are_joined(result, "m::x::T::h", "m::y::T::h"));
}
END_TEST

static const char *const vetoes[] = {"from x\n to y", "function m::x::T::h",
                                     "function m::x::T::h\n function-regex ::y::"};

START_TEST(a_distinct_rule_vetoes_a_link)
{
    extra_rules = string_format(scope, "distinct d\n %s\n", vetoes[_i]);
    const Result *result = SIFT("7000 m::x::T::h", "7000 m::y::T::h");
    ck_assert_int_eq(result->totals.slower, 7000);
    assert_has(result->entries.items[0].reason, "rule d keeps it from pairing");
}
END_TEST

START_TEST(thousands_of_functions_of_one_cost_move_together)
{
    Text sides[SIDES] = {{.scope = scope}, {.scope = scope}};
    for (int i = 0; i < 3000; i++)
        for (Side side = BASE; side < SIDES; side++)
            text_addf(&sides[side], "50 app::%s::m%d::T%d::new;", side == BASE ? "old" : "fresh",
                      i % 7, i);
    const Result *result = SIFT(sides[BASE].data, sides[CANDIDATE].data);
    ck_assert(result->entries.count == 3000 && result->totals.slower == 0);
}
END_TEST

TESTS_OF("pair")
{
    ADD_LOOP(tests, each_kind_of_change_pairs_or_stays_apart, cases);
    ADD_LOOP(tests, a_distinct_rule_vetoes_a_link, vetoes);
    tcase_add_test(tests, statics_of_one_name_are_two_findings);
    tcase_add_test(tests, another_cpu_variant_is_one_entry_and_a_warning);
    tcase_add_test(tests, rules_pair_both_ways_without_inference);
    tcase_add_test(tests, thousands_of_functions_of_one_cost_move_together);
}
