#include "names/brackets.h"
#include "names/demangle.h"
#include "names/name.h"
#include "names/synonyms.h"
#include "names/words.h"
#include "support.h"

/* The name, then module|type|trait|leaf. */
static const char *const parses[][2] = {
    {"zip_read_entry", "|||zip_read_entry"},
    {"a::b::Tree<K,V>::walk", "a::b|Tree||walk"},
    {"<a::Tree<u8> as core::ops::Drop>::drop", "a|Tree|core::ops::Drop|drop"},
    {"x::y::<impl c::Show for a::Tree>::show", "a|Tree|c::Show|show"},
    {"<&mut a::Tree>::walk::<fn() -> u8>::{closure#0}", "a|Tree||walk::{closure}"},
    {"a::walk::{{closure}}::{{closure}}", "a|||walk::{closure}::{closure}"},
    {"<[u8] as a::Hex>::hex", "|[]|a::Hex|hex"},
    {"<for<'a> fn(&'a a::Tree) -> b::Id as a::Hex>::hex", "|fn|a::Hex|hex"},
    {"std::vector<int> const* n::Box<int>::get<long>(int) const &", "n|Box||get"},
    {"bool n::operator< <int>(n::A const&, n::A const&)", "n|||operator<"},
    {"n::Out::operator<<(int)", "n|Out||operator<<"},
    {"bool n::Box<int>::operator==<long>(n::Box<long> const&) const", "n|Box||operator=="},
    {"n::In& n::operator>><char, n::Traits<char> >(n::In&, char*)", "n|||operator>>"},
    {"auto n::operator<=><int>(n::A<int>, n::A<int>)", "n|||operator<=>"},
    {"n::Ptr<int>::operator->() const", "n|Ptr||operator->"},
    {"operator new[](unsigned long)", "|||operator new[]"},
    {"n::(anonymous namespace)::name[abi:cxx11](int)", "n|||name"},
    {"decltype (({parm#1}.out)()) n::f<int>(int)", "n|||f"},
    {"n::run(int)::{lambda(int)#2}::operator()(int) const", "n|||run::{lambda}::operator()"},
    {"example.org/app/scan.(*Reader).ParseLine", "example.org/app/scan|Reader||ParseLine"},
    {"slices.Sort[go.shape.int]", "slices|||Sort"},
    {"Cart.total cart.py:41", "|Cart||total"},
    {"scan.123", "|||scan.123"},
};

START_TEST(names_are_parsed_into_parts)
{
    const Name *name = name_parse(scope, parses[_i][0]);
    ck_assert_str_eq(
        string_format(scope, "%s|%s|%s|%s", name->module, name->type, name->trait, name->leaf),
        parses[_i][1]);
    ck_assert(!name->is_malformed);
}
END_TEST

static const char *const manglings[][2] = {
    {"_ZN3app4scan17h0123456789abcdefE.llvm.77", "app::scan.llvm.77"},
    {"_ZN4core3ptr30drop_in_place$LT$app..Tree$GT$17h0123456789abcdefE",
     "core::ptr::drop_in_place<app::Tree>"},
    {"_RNvNtCs1234_3app4text4scan", "app::text::scan"},
    {"_ZNK3app4Tree4walkEi.cold", "app::Tree::walk(int) const.cold"},
};

START_TEST(names_are_demangled)
{
    Text out = {.scope = scope};
    ck_assert_int_eq(demangle(manglings[_i][0], &out), DEMANGLE_DONE);
    ck_assert_str_eq(out.data, manglings[_i][1]);
    ck_assert_int_eq(demangle("_Zap", &out), DEMANGLE_PLAIN);
}
END_TEST

START_TEST(a_call_chain_is_no_lifetime)
{
    ck_assert_uint_eq(name_length_without_context("f'2"), 1);
    ck_assert_uint_eq(name_length_without_context("f<'a>'caller'main"), 5);
    ck_assert_uint_eq(name_length_without_context("<&'a T as U>::f"), 15);
}
END_TEST

static const char *const replacements[][3] = {
    {"a::old::T::f<a::old::U>", "a::new::T::f<a::new::U>", "old=>new"},
    {"a::T::f", "a::inner::T::f", "a=>a::inner"},
    {"zipH_get_item", "zipTable_get_item", "zipH_=>zipTable_"},
    {"utf_next", "lib_utf_next", "utf_=>lib_utf_"},
    {"f<s::It<n::Buf<char> >, int>()", "f<n::App<char>, int>()",
     "s::It<n::Buf<char> >=>n::App<char>"},
};

START_TEST(a_rename_is_found_as_a_replacement)
{
    Renames renames = words_replaced(scope, replacements[_i][0], replacements[_i][1]);
    ck_assert_uint_eq(renames.count, 1);
    ck_assert_str_eq(string_format(scope, "%s=>%s", renames.items[0].from, renames.items[0].to),
                     replacements[_i][2]);
}
END_TEST

START_TEST(a_phrase_matches_whole_parts)
{
    ck_assert(phrase_occurs("conn", "a::conn::T") && !phrase_occurs("conn", "a::client_conn::T") &&
              !phrase_occurs("conn", "a::conn_pool::T"));
    ck_assert(phrase_occurs("zip_", "zip_open") && !phrase_occurs("zip_", "unzip_open"));
}
END_TEST

START_TEST(a_line_in_a_name_is_only_its_place)
{
    ck_assert(name_hash_without_lines("f::{closure@src/a.rs:12:5: 14:6}") ==
              name_hash_without_lines("f::{closure@src/a.rs:31:9: 33:2}"));
    ck_assert(name_hash_without_lines("total a.py:41") != name_hash_without_lines("total b.py:41"));
    ck_assert(name_hash_without_lines("f::{lambda()#1}") !=
              name_hash_without_lines("f::{lambda()#2}"));
    ck_assert(!name_has_line("a::Array<b::T>::0") && !name_has_line("{shim:0}"));
}
END_TEST

TESTS_OF("names")
{
    tcase_add_test(tests, a_line_in_a_name_is_only_its_place);
    ADD_LOOP(tests, names_are_parsed_into_parts, parses);
    ADD_LOOP(tests, names_are_demangled, manglings);
    ADD_LOOP(tests, a_rename_is_found_as_a_replacement, replacements);
    tcase_add_test(tests, a_call_chain_is_no_lifetime);
    tcase_add_test(tests, a_phrase_matches_whole_parts);
}
