/* Work that moved between functions is netted there, and nothing else is. */
#include <stdlib.h>

#include "support.h"

/* The sketch as a program without debug information, whose costs are all on line 0. It has a
 * call of its own, as a profile without any has no call graph. */
static const char *stripped(const char *sketch)
{
    const char *lined = profile(string_format(scope, "%s; 1 start; 1*1>end; 1 end", sketch));
    char *text = string_slice(scope, lined, strlen(lined));
    for (char *at = text; (at = strstr(at, "\n1 ")); at++)
        at[1] = '0';
    return text;
}

static const char *moves_in(const Result *result)
{
    Strings callers = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        Strings callees = {0};
        for (size_t j = 0; entry->match == MATCH_INLINING && j < entry->rows.count; j++) {
            const char *name = entry->rows.items[j].function;
            bool is_new = !string_equal(name, entry->name) &&
                          !(entry->base_name && string_equal(name, entry->base_name));
            for (size_t k = 0; k < callees.count; k++)
                is_new &= !string_equal(name, callees.items[k]);
            if (is_new)
                VEC_PUSH(scope, callees, name);
        }
        VEC_SORT(callees, string_order);
        if (callees.count)
            VEC_PUSH(scope, callers,
                     string_format(scope, "%s %s: %s", entry->name, SIGNED(count_abs(entry->real)),
                                   strings_join(scope, &callees, " ")));
    }
    VEC_SORT(callers, string_order);
    return strings_join(scope, &callers, "; ");
}

typedef struct {
    const char *what;
    const char *base, *candidate;
    const char *moves; /* Each caller, the size of its real change, and what is netted in it. */
} MoveCase;

/* Where only a function's calls are on trial, it costs no more than calling it could. A costlier
 * one would be refused anyway, as the caller does not show its cost. */
static const MoveCase by_calls[] = {
    {"a callee is shared out among its callers",
     "10 a; 3*3000>helper; 10 b; 7*7000>helper; 10000 helper", "3010 a; 7020 b",
     "a 0: helper; b +10: helper"},
    {"through several levels", "100 a; 5*9000>b; 4000 b; 5*5000>c; 3000 c; 5*2000>d; 2000 d",
     "8900 a", "a +200: b c d"},
    {"in both directions at once", "1000 a; 5*50000>old; 50000 old; 9*90>x; 90 x",
     "31000 a; 9*90>x; 70*20500>fresh; 20500 fresh; 90 x", "a +500: fresh old"},
    {"a boundary between leaves moves", "1000 a; 5*50000>outer; 50000 outer",
     "9000 a; 70*42100>inner; 42100 inner", "a +100: inner outer"},
    {"at some call sites only", "100 a; 10*40000>f; 100 b; 10*40000>f; 80000 f",
     "39000 a; 100 b; 10*40000>f; 40000 f", "a +1,100: f"},
    {"calls show a move that the cost does not",
     "5000 a; 100*11000>wrap; 2000 wrap; 100*9000>x; 9000 x", "5000 a; 100*9000>x; 9000 x",
     "a +2,000: wrap"},
    {"one function is split in two",
     "10 a; 1*68000>all; 50000 all; 100*9000>x; 70*9000>y; 9000 x; 9000 y",
     "10 a; 1*39000>first; 1*29000>second; 30000 first; 100*9000>x; 20000 second; 70*9000>y; "
     "9000 x; 9000 y",
     "a 0: all first second"},
    {"a regression inside moved work stays", "1000 a; 5*50000>f; 50000 f", "58000 a",
     "a +7,000: f"},
    {"a new callee beside moved work is its own", "1000 a; 5*50000>f; 50000 f",
     "50500 a; 9*900000>fresh; 900000 fresh", "a +500: f"},
    {"what is small goes with the rest", "1000 a; 5*90000>f; 1*2000>g; 90000 f; 2000 g", "80000 a",
     "a +13,000: f g"},
    {"what is not small does not", "1000 a; 5*90000>f; 1*30000>g; 90000 f; 30000 g", "80000 a",
     "a +11,000: f"},
    {"nor what is too tiny to tell", "1000 a; 5*90000>f; 1*40>g; 90000 f; 40 g", "80000 a",
     "a +11,000: f"},
    {"a survivor hands calls to its caller", "1000 a; 10*59000>f; 50000 f; 100*9000>x; 9000 x",
     "21000 a; 10*20000>f; 100*9000>x; 20000 f; 9000 x", "a 0: f"},
    {"a wrapper is merged into its callee",
     "1000 a; 10*90000>wrap; 50000 wrap; 10*40000>f; 40000 f", "1000 a; 10*89000>f; 89000 f",
     "f +1,000: wrap"},
    {"a function that went, even without its calls, comes before part of a survivor",
     "100 a; 10*32000>g; 5*50000>f; 100 b; 10*32000>g; 64000 g; 30000 f; 50*20000>x; "
     "1 z; 1*400>x; 20400 x",
     "30100 a; 100 b; 10*32000>g; 32000 g; 1 z; 1*400>x; 400 x", "a 0: f"},
    {"a function in a cycle", "100 a; 1*9000>f; 5000 f; 4*8000>g; 4000 g; 3*6000>f", "9000 a",
     "a +100: f g"},
    {"an overshoot makes no room on the other side", "1000 a; 5*90000>f; 90000 f",
     "61000 a; 9*8000>fresh; 8000 fresh", "a +30,000: f"},

    {"a cheap new callee is new", "9000 a", "13000 a; 2000*20000>check; 20000 check", ""},
    {"unrelated leaves replace each other", "900 a; 5*50000>old; 50000 old",
     "900 a; 70*42000>fresh; 42000 fresh", ""},
    {"a caller and its callee change in opposite directions", "1000 a; 10*50000>f; 50000 f",
     "21000 a; 10*30000>f; 30000 f", ""},
    {"a callee changes by far more than its wrapper cost",
     "1000 a; 10*90000>wrap; 50000 wrap; 10*40000>f; 40000 f", "1000 a; 10*240000>f; 240000 f", ""},
    {"the caller shows too little", "1000 a; 5*50000>f; 50000 f", "9000 a", ""},
    {"the callee explains too little", "1000 a; 5*5000>f; 5000 f", "90000 a", ""},
    {"tiny costs cancel by chance", "1000 a; 1*40>f; 40 f", "1040 a", ""},
    {"the caller is only called more", "10 m; 10*19000>a; 10000 a; 5*9000>f; 9000 f",
     "10 m; 20*20000>a; 20000 a", ""},
    {"a costly new function wraps an old call", "5000 a; 100*9000>x; 9000 x",
     "5000 a; 100*909000>wrap; 900000 wrap; 100*9000>x; 9000 x", ""},
    {"another caller makes the calls instead", "100 a; 10*40000>f; 100 b; 10*40000>f; 80000 f",
     "39000 a; 100 b; 20*60000>f; 60000 f", ""},
    {"a survivor is too small a part of the run",
     "100 a; 10*4000>f; 100 b; 10*4000>f; 8000 f; 90000000 big",
     "4000 a; 100 b; 10*4000>f; 4000 f; 90000000 big", ""},
    {"the work of the lost calls stopped",
     "5000 a; 100*902200>f; 2000 f; 100*200>x; 1*900000>y; 200 x; 900000 y",
     "5000 a; 100*200>x; 200 x; 1 z; 1*900000>y; 900000 y", ""},
    {"a caller that runs far more often makes more calls of everything",
     "1 m; 10*1>a; 500 a; 10*1100>wrap; 200 wrap; 10*900>x; 900 x",
     "1 m; 90*1>a; 4500 a; 70*6300>x; 6300 x", ""},
    {"a caller that runs twice as often makes each call twice",
     "1 m; 10*1>a; 500 a; 10*900>x; 10*1100>wrap; 200 wrap; 10*900>x; 1800 x",
     "1 m; 20*1>a; 1000 a; 20*1800>x; 1800 x", ""},
    {"there, a small count is equal by chance",
     "1 m; 1*1>a; 500 a; 1*200>wrap; 20 wrap; 2*180>x; 180 x", "1 m; 2*1>a; 1000 a; 2*180>x; 180 x",
     ""},
    {"an interpreter runs other functions",
     "9000 run; 1*14000>a; 2*13000>b; 5000 a; 3*9000>p; 4000 b; 4*9000>q; 9000 p; 9000 q; "
     "1 keep; 1*1>r; 1*1>s; 1 r; 1 s",
     "14000 run; 5*16000>c; 6*17000>d; 7000 c; 7*9000>r; 8000 d; 8*9000>s; 9000 r; 9000 s; "
     "1 keep; 1*1>p; 1*1>q; 1 p; 1 q",
     ""},
    {"an unnamed function has only changed its address", "1000 a; 5*50000>0x1230; 50000 0x1230",
     "51000 a", ""},
    {"calls that were not collected", "5000 a; 100*2000>wrap; 2000 wrap; 100*0>x; 1 x",
     "5000 a; 100*0>x; 1 x", ""},
};

static void assert_moves(const MoveCase *test, const char *base, const char *candidate)
{
    const char *forward = moves_in(sift(base, candidate));
    const char *backward = moves_in(sift(candidate, base));
    ck_assert_msg(string_equal(forward, test->moves) && string_equal(backward, test->moves),
                  "%s: '%s', and swapped '%s'", test->what, forward, backward);
}

START_TEST(work_is_netted_where_it_is_conserved)
{
    assert_moves(&by_calls[_i], stripped(by_calls[_i].base), stripped(by_calls[_i].candidate));
}
END_TEST

#define IN_A_FILE "events: Ir\nfl=p.c\nfn=start\n1 1\ncfn=end\ncalls=1 2\n1 1\nfn=end\n2 1\n"
#define CALLS_F "cfn=f\ncalls=5 10\n22 9000\n"

static const MoveCase by_lines[] = {
    {"its lines run in the caller, which got cheaper for another reason",
     IN_A_FILE "fn=a\n20 50\n21 30000\n" CALLS_F "23 50\nfn=f\n10 500\n11 8500\n",
     IN_A_FILE "fn=a\n20 50\n21 1000\n11 8500\n23 50\n", "a +29,500: f"},
    {"the caller took another branch",
     IN_A_FILE "fn=a\n20 50\n21 1000\n" CALLS_F "23 50\nfn=f\n10 500\n11 8500\n",
     IN_A_FILE "fn=a\n20 50\n21 10000\n23 50\n", ""},
    {"the caller was edited, and its cost went the other way",
     IN_A_FILE "fn=a\n20 50\n21 1000\n" CALLS_F "23 50\nfn=f\n10 500\n11 8500\n",
     IN_A_FILE "fn=a\n20 50\n21 1000\n22 9000\n26 50\n", "a 0: f"},
    {"the caller slid onto the lines of a deleted function",
     IN_A_FILE "fn=a\n20 50\n21 8000\n" CALLS_F "23 50\nfn=f\n10 500\n11 8500\n",
     IN_A_FILE "fn=a\n10 50\n11 8000\n13 50\n", ""},
    {"the lines of a header run in the caller",
     IN_A_FILE "fn=a\n20 50\n21 30000\n" CALLS_F "23 50\nfn=f\n10 500\nfi=v.h\n7 8500\n",
     IN_A_FILE "fn=a\n20 50\n21 1000\n23 50\nfi=v.h\n7 8500\n", "a +29,500: f"},
};

START_TEST(source_lines_show_or_refute_a_move)
{
    assert_moves(&by_lines[_i], by_lines[_i].base, by_lines[_i].candidate);
}
END_TEST

#define NO_CALLS "events: Ir\nfl=p.c\n"
#define LINES_OF_F "10 2000\n11 8000\n"

static const MoveCase by_lines_alone[] = {
    {"its lines run in two functions", NO_CALLS "fn=a\n20 50\nfn=b\n30 50\nfn=f\n" LINES_OF_F,
     NO_CALLS "fn=a\n20 50\n10 600\n11 2400\nfn=b\n30 57\n10 1400\n11 5600\n", "a 0: f; b +7: f"},
    {"too few of them do", NO_CALLS "fn=a\n20 50\nfn=f\n" LINES_OF_F,
     NO_CALLS "fn=a\n20 8050\n10 2000\n", ""},
    {"two instances of a template share them",
     NO_CALLS "fn=a\n20 50\nfn=f\n" LINES_OF_F "fn=g\n10 900\n11 4000\n",
     NO_CALLS "fn=a\n20 50\n" LINES_OF_F, ""},
    {"a neighbour slid onto them, and got slower in another file",
     NO_CALLS "fn=a\n12 2000\n13 8000\n14 1\n15 1\n16 1\nfi=v.h\n5 1\nfl=p.c\nfn=f\n" LINES_OF_F,
     NO_CALLS "fn=a\n" LINES_OF_F "12 1\n13 1\n14 1\nfi=v.h\n5 9000\n", ""},
    {"they are a helper's, which another function has inlined too",
     NO_CALLS "fn=a\n20 50\n10 2\n11 8\nfn=f\n" LINES_OF_F, NO_CALLS "fn=a\n20 50\n" LINES_OF_F,
     ""},
    {"the file was edited", NO_CALLS "fn=a\n20 50\n21 50\nfn=f\n" LINES_OF_F,
     NO_CALLS "fn=a\n8 50\n9 50\n" LINES_OF_F, ""},
};

START_TEST(without_calls_source_lines_show_a_move)
{
    assert_moves(&by_lines_alone[_i], by_lines_alone[_i].base, by_lines_alone[_i].candidate);
}
END_TEST

static const MoveCase by_files[] = {
    {"the same cost in two files", "900 p.c|a; 5000 p.c|f; 3000 v.h|f", "5800 p.c|a; 3000 v.h|a",
     "a +100: f"},
    {"one file is only an equal cost", "900 p.c|a; 5000 p.c|f", "5800 p.c|a", ""},
    {"most of the cost is elsewhere", "900 p.c|a; 5000 p.c|f; 3000 v.h|f; 9000 w.h|f",
     "5800 p.c|a; 3000 v.h|a; 9000 x.h|a", ""},
    {"two functions are as good", "900 p.c|a; 900 p.c|b; 5000 p.c|f; 3000 v.h|f",
     "5800 p.c|a; 3000 v.h|a; 5800 p.c|b; 3000 v.h|b", ""},
    {"the other has only a small part of it", "900 p.c|a; 500 v.h|f; 300 w.h|f; 9000 p.c|f",
     "900 p.c|a; 500 v.h|a; 300 w.h|a", ""},
    {"both ran on both sides", "900 p.c|a; 5100 p.c|f; 3000 v.h|f",
     "5800 p.c|a; 3000 v.h|a; 100 p.c|f", ""},
};

START_TEST(without_calls_source_files_show_a_move)
{
    assert_moves(&by_files[_i], profile(by_files[_i].base), profile(by_files[_i].candidate));
}
END_TEST

START_TEST(work_does_not_move_between_objects)
{
    const Result *result =
        sift("events: Ir\nob=p\nfn=a\n0 1000\ncob=lib.so\ncfn=f\ncalls=5 0\n0 50000\n"
             "ob=lib.so\nfn=f\n0 50000\n",
             "events: Ir\nob=p\nfn=a\n0 51000\ncfn=a\ncalls=1 0\n0 1\n");
    ck_assert(real_of(result, "a") == 50000 && real_of(result, "f") == -50000);
}
END_TEST

START_TEST(lookalikes_are_left_for_a_rename)
{
    extra_rules = "distinct apart\n from old\n to fresh\n";
    const Result *result = sift(stripped("1000 a; 5*59000>old; 50000 old; 100*9000>x; 9000 x"),
                                stripped("1000 a; 100*9000>x; 5*49000>fresh; 49000 fresh; 9000 x"));
    ck_assert_str_eq(moves_in(result), "");
}
END_TEST

START_TEST(a_boundary_moves_under_a_new_name)
{
    extra_rules = "rename inner\n from outer\n to inner\n";
    const Result *result = sift(stripped("1000 a; 10*50000>outer; 50000 outer"),
                                stripped("21000 a; 7*29000>inner; 29000 inner"));
    ck_assert(entry_of(result, "a")->real == 0 && entry_of(result, "inner")->real == -1000);
}
END_TEST

START_TEST(a_distinct_rule_forbids_a_move_and_is_cited_only_then)
{
    extra_rules = "distinct apart\n function f\n";
    const char *base = stripped("1000 a; 5*50000>f; 50000 f");
    const Result *result = sift(base, stripped("51000 a"));
    ck_assert(real_of(result, "a") == 50000);
    assert_has(entry_of(result, "a")->reason, "rule apart");
    result = sift(base, stripped("1200 a"));
    ck_assert(!strstr(entry_of(result, "a")->reason, "rule apart"));
}
END_TEST

START_TEST(the_words_say_what_moved_and_how_much)
{
    const Result *result =
        sift(stripped("717000 scan; 100*3000>push; 3000 push"), stripped("719700 scan"));
    assert_has(
        entry_of(result, "scan")->reason,
        "2,700 moved into it, from push, where it cost 3,000: the costs changed in opposite");
    result = sift(stripped("5000 a; 100*9000>x; 9000 x"),
                  stripped("5000 a; 100*11000>wrap; 2000 wrap; 100*9000>x; 9000 x"));
    assert_has(entry_of(result, "a")->reason,
               "work moved out of it, into wrap, where it costs 2,000: the same callees");
    result = sift(stripped("10 a; 3*3000>f; 10 b; 7*7000>f; 10000 f"), stripped("3010 a; 10 b"));
    bool is_said = false;
    for (size_t i = 0; i < result->entries.count; i++)
        is_said |=
            strstr(result->entries.items[i].reason, "besides 3,000 that moved into a") != NULL;
    ck_assert(is_said);
}
END_TEST

START_TEST(a_long_chain_moves_into_its_caller)
{
    enum { LENGTH = 6000, EACH = 200 };
    Text chain = {.scope = scope};
    text_add(&chain, "10 a;");
    for (int i = 0; i < LENGTH; i++)
        text_addf(&chain, "1*%d>f%d; %d f%d;", (LENGTH - i) * EACH, i, EACH, i);
    const Result *result = sift(stripped(chain.data), stripped("1200010 a"));
    ck_assert(are_joined(result, "a", "f5999") && real_of(result, "a") == 0);
}
END_TEST

TESTS_OF("moves")
{
    ADD_LOOP(tests, work_is_netted_where_it_is_conserved, by_calls);
    ADD_LOOP(tests, source_lines_show_or_refute_a_move, by_lines);
    ADD_LOOP(tests, without_calls_source_lines_show_a_move, by_lines_alone);
    ADD_LOOP(tests, without_calls_source_files_show_a_move, by_files);
    tcase_add_test(tests, work_does_not_move_between_objects);
    tcase_add_test(tests, lookalikes_are_left_for_a_rename);
    tcase_add_test(tests, a_boundary_moves_under_a_new_name);
    tcase_add_test(tests, a_distinct_rule_forbids_a_move_and_is_cited_only_then);
    tcase_add_test(tests, the_words_say_what_moved_and_how_much);
    tcase_add_test(tests, a_long_chain_moves_into_its_caller);
}
