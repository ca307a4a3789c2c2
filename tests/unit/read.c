#include "support.h"

#define RULE "--------------------------------------------------------------------------------\n"
#define RAW "events: Ir\nfl=a.c\nfn=f\n"
#define OLD_HEAD                                                                                   \
    RULE "Command: ./a\nEvents shown: Ir\n" RULE "Ir\n" RULE                                       \
         "100 (100.0%)  PROGRAM TOTALS\n\n" RULE "Ir  file:function\n" RULE

/* One trap each. The function f costs 42 in all. */
static const struct {
    const char *text;
    int64_t total;
} traps[] = {
    {RAW "1 42\ncfn=g\ncalls=0 1\n1 900\n", 42},
    {"events: Ir\nfl=(0) a.c\nfn=(1) g\n1 8\nfn=(1) f\n1 40\nfl=(0)\nfn=(1)\n1 2\n", 50},
    {"events: Ir\nfn=(below main)\n1 8\nfn=(9000000) f\n1 2\nfn=(9000000)\n1 40", 50},
    {"events: Ir\nfn=(1) f\nfn=(2) main\nfn=(3) (1)'(2)\n1 40\nfn=(4) f'2\n1 2\n", 42},
    {"events: Ir\nfi=a.c\nfn=f\n1 30\nfi=b.h\n2 10\nfe=a.c\n3 2\n", 42},
    {"positions: instr bb line\n" RAW "0x1f 0x1f 3 0x20\n+2 * -1 10\n* * *\n", 42},
    {"events: Dr Ir Dw\nfn=f\n1 7\n2 . 50\n3 1 -8 3\n", 42},
    {RAW "1 40\njcnd=1/2 +3\n*\njfi=(2) b.h\njfn=(5) h\njump=1 "
         "9\n*\nrec=1\nln=2\nbb=3\nmp=4\ncfni=x\nfi=(2)\n1 2\n",
     42},
    {"cmd: a\ncreator: other\n" RAW "1 42\n", 42},
    {"version: 0.9.6\n" RAW "summary: 7\n1 42\n", 42},
    {"cmd: ./a one\nfn=two\n12 500\n" RAW "1 42\nsummary: 42\n\n# done\n", 42},
    {"creator: callgrind-3.19.0\npart: 1\n" RAW
     "1 40\ntotals: 40\npart: 2\nevents: Dr Ir\nfn=f\n1 9 2\ntotals: 9 2\n",
     42},
    {"\xef\xbb\xbf# callgrind format\r\nevents: Ir\r\nfl=\r\nfn=f \r\n  1\t42 \r\n", 42},
    {OLD_HEAD "58 (58.00%)  a.c:g\n42 (42.00%)  C:\\src\\a.c:f\n\n" RULE
              "-- Auto-annotated source: a.c\n" RULE "42  case x: f();\n",
     100},
    {"Command: a\nDr Ir\n9 100  PROGRAM TOTALS\nDr Ir file:function\n9 (100.0%) 42 (42.0%) "
     "a.c:f\n0 58 a.c:g\n",
     100},
    {"Profile data file 'a'\n100  PROGRAM TOTALS\nIr file:function\n\n99  < a.c:main (1x) [/a]\n42 "
     " *  a.c:f [/a]\n57  >   a.c:g (2x) [/a]\n\n58  *  a.c:<[u8] as T>::g [u8]\n",
     100},
    {"Command: a\nIr____\n100  PROGRAM TOTALS\n" RULE
     "  Ir____  file:function\n\n< 70 (70.0%, 70.0%)  a.c:\n  58 (58.0%)  g\n  12 (n/a)  f\n\n< 30 "
     "(30.0%, 100.0%)  b.h:f\n\n" RULE "-- Function:file summary\n" RULE
     "  Ir____  function:file\n\n> 58 (58.0%, 58.0%)  g:a.c\n",
     100},
};

START_TEST(each_trap_is_read_rightly)
{
    const Result *result = sift(profile("1 f"), traps[_i].text);
    ck_assert_int_eq(result->inputs.items[1].total.value, traps[_i].total);
    ck_assert_int_eq(result->inputs.items[1].listed, traps[_i].total);
    ck_assert_int_eq(real_of(result, "f"), 41);
}
END_TEST

static const char *const broken[][2] = {
    {"", "empty"},
    {" \n\n", "empty"},
    {"Segmentation fault\n", ":1: format not recognised"},
    {"{\"dhatFileVersion\":2\n", ":1: the DHAT profile is cut short"},
    {"```\n" RAW "1 5\n", "raw profile with other text"},
    {"creator: callgrind-3.19.0\n" RAW "1 5\n", ":5: the profile is cut short"},
    {"cmd: a\n" RAW "summary: 5\n1 5\n", "cut short"},
    {RAW "cfn=g\ncalls=1 1\n", "cut short"},
    {RAW "cfn=g\ncalls=1 1\nfn=g\n", ":6: a cost line must follow"},
    {RAW "calls=1 1\n1 1\n", "before any 'cfn='"},
    {RAW "cfn=g\ncalls=x\n", "number of calls"},
    {"version: 2\n" RAW, "version 2"},
    {"events: Ir\nfn=(7)\n1 5\n", ":2: the id (7)"},
    {"events: Ir\n1 5\n", "before any 'fn='"},
    {"fn=f\n1 5\n", "no 'events:' line"},
    {"pid: 4\n", "no 'events:' line"},
    {"events:\n", "list of events is empty"},
    {"positions: a b c d\n", "one to three"},
    {"events: Ir\rfn=f\r1 5\r", "carriage return"},
    {"# callgrind format\revents: Ir\r", "carriage return"},
    {RAW "1 5\n2 5 6\n", ":5: cannot read the cost line '2 5 6'"},
    {RAW "1 1,000\n", "not a whole number"},
    {RAW "1z 1\n", "position"},
    {RAW "what is this\n", ":4: cannot read"},
    {RAW "1 99999999999999999999\n", "overflows"},
    {RAW "1 9000000000000000000\n1 9000000000000000000\n", "overflows"},
    {"events: Dr\nfn=f\n1 5\n", "no event in common"},
    {"events: Ir\nfn=caf\xe9\n", ":2: these bytes are not UTF-8"},
    {OLD_HEAD "90  a.c:main\n42  a.c:f\n", "inclusive"},
    {OLD_HEAD "58  a.c:g\n4.2  a.c:f\n", ":13: cannot read '4.2  a.c:f'"},
    {OLD_HEAD "1 042  a.c:f\n", "cannot read"},
    {OLD_HEAD "58  a.c:long\nname\n42  a.c:f\n", ":13: cannot read 'name'"},
    {OLD_HEAD "99999999999999999999  a.c:f\n", "overflows"},
    {OLD_HEAD "58  a.c:g\n```\n42 (42.00%)  a.c:f\n", "outside the table"},
    {OLD_HEAD "100  a.c:f\n" OLD_HEAD, "a second report"},
    {"Command: a\n1.000  PROGRAM TOTALS\n", "cannot read the total"},
    {"Command: a\n5  PROGRAM TOTALS\n", "cut short"},
    {"Command: a\nIr file:function\n", "no rows and no total"},
    {"Command: a\n5  PROGRAM TOTALS\n6  PROGRAM TOTALS\n", "a second report"},
    {OLD_HEAD "58  a.c:long\nname 42 (42.00%) a.c:f\n", ":13: cannot read"},
    {OLD_HEAD "100  a.c:f\nCandidate output:\n", "no 'Base output:' line"},
    {"Base output:\n" OLD_HEAD "100  a.c:f\nBase output:\n", "a second report"},
    {"Command: a\n9000000000000000000  PROGRAM TOTALS\n-9000000000000000000 a.c:f\n", "overflows"},
    {RAW "1 0xfffffffffffffffff\n", "overflows"},
    {RAW "cfn=g\ncalls=9000000000000000000 1\n1 1\ncalls=9000000000000000000 1\n1 1\n",
     "overflows"},
    {"5 6  a.c:f\n", "no heading"},
    {"Base output:\n" OLD_HEAD "100  a.c:f\n", "no 'Candidate output:'"},
    {"Files compared: a; b\n" OLD_HEAD "100  a.c:f\n", "already compares two runs"},
};

START_TEST(broken_input_is_refused_with_its_cause)
{
    assert_has(refusal(profile("1 f"), broken[_i][0]), broken[_i][1]);
}
END_TEST

START_TEST(one_profile_is_no_comparison)
{
    assert_has(refusal(profile("1 f"), NULL), "one run's profile");
}
END_TEST

START_TEST(a_raw_diff_is_a_comparison)
{
    const Result *result =
        sift("desc: Files compared: a; b\ncmd: a; b\n" RAW "0 -5\nfn=g\n0 12\nsummary: 7\n", NULL);
    ck_assert(real_of(result, "f") == -5 && real_of(result, "g") == 12 &&
              !result->totals.side[BASE].known);
}
END_TEST

START_TEST(sides_with_other_default_events_use_a_common_one)
{
    const Result *result = sift("events: Ir Dr\nfn=f\n1 5 7\n", "events: Dw Dr\nfn=f\n1 1 9\n");
    ck_assert_str_eq(result->event, "Dr");
    ck_assert_int_eq(real_of(result, "f"), 2);
}
END_TEST

static const char *const doubtful[][2] = {
    {"-5  a.c:f\n12  a.c:g\n", "lacks its header"},
    {"Files compared: a; b\n5  PROGRAM TOTALS\nIr file:function\n", "has no rows"},
    {"Files compared: a; b\n5  PROGRAM TOTALS\nIr file:function\n4 a.c:f\nx a.c:g\n",
     "line 5 is not a row"},
    {"desc: Files compared: a; b\npid: 1\n" RAW "0 5\npid: 2\n", "different pids"},
    {"Files compared: a; b\nIr file:function\n5 a.c:f\n", "no PROGRAM TOTALS"},
    {"Files compared: a; b\n0  PROGRAM TOTALS\nIr file:function\n", "prints no rows at all"},
    {"Files compared: a; b\n5  PROGRAM TOTALS\nIr file:function\n5 ???:::read\n", "web page"},
    {"desc: Files compared: a; b\ncmd: a; b\n" RAW "0 5\nsummary: 9\n", "lines may be missing"},
};

START_TEST(doubtful_input_is_read_with_a_warning)
{
    const Result *result = sift(doubtful[_i][0], NULL);
    ck_assert_uint_gt(result->warnings.count, 0);
    assert_has(result->warnings.items[0], doubtful[_i][1]);
}
END_TEST

START_TEST(a_row_on_one_side_of_a_cut_table_is_only_partly_certain)
{
    const Result *result = sift(table("9000 f; 100 g", 90), table("9000 f; 250 h; 120 i", 95));
    const Entry *entry = entry_of(result, "h");
    ck_assert(entry->real == 150 && !entry->rows.items[0].cost[BASE].known);
    ck_assert_ptr_null(entry_of(result, "g"));
    ck_assert_int_eq(result->totals.unlisted, 275 - 150 - 20);
}
END_TEST

START_TEST(a_table_that_was_cut_short_warns)
{
    const char *cut =
        "Profile data file 'a'\nThresholds: 99\n100  PROGRAM TOTALS\nIr file:function\n60 a.c:f\n";
    assert_has(sift(cut, cut)->warnings.items[0], "may be cut short");
}
END_TEST

START_TEST(counts_near_the_largest_stay_exact)
{
    ck_assert_int_eq(SIFT("9000000000000000001 f", "9000000000000000003 f")->totals.real, 2);
    assert_has(refusal(profile("-9000000000000000000 f"), profile("9000000000000000000 f")),
               "overflows");
}
END_TEST

TESTS_OF("read")
{
    ADD_LOOP(tests, each_trap_is_read_rightly, traps);
    ADD_LOOP(tests, broken_input_is_refused_with_its_cause, broken);
    ADD_LOOP(tests, doubtful_input_is_read_with_a_warning, doubtful);
    tcase_add_test(tests, one_profile_is_no_comparison);
    tcase_add_test(tests, a_raw_diff_is_a_comparison);
    tcase_add_test(tests, sides_with_other_default_events_use_a_common_one);
    tcase_add_test(tests, a_row_on_one_side_of_a_cut_table_is_only_partly_certain);
    tcase_add_test(tests, a_table_that_was_cut_short_warns);
    tcase_add_test(tests, counts_near_the_largest_stay_exact);
}
