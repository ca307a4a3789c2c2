/* Tables as people paste them. */
#include "support.h"

#include "read/read.h"

#define RULE "--------------------------------------------------------------------------------\n"
#define TABLE "Files compared: a; b\n9,400  PROGRAM TOTALS\n\nIr  file:function\n9,400  a.c:work\n"
#define PYTORCH "<torch.utils.benchmark.FunctionCounts object at 0x7f0000001000>\n"
#define FULL_LINE "61,300  src/wheel.rs:<timer::Wheel<T> as timer::Advance"

static const char *warnings_of(const Result *result)
{
    return strings_join(scope, &result->warnings, "\n");
}

static const struct {
    const char *text;
    const char *function;
    int64_t cost;   /* Of that function. */
    int64_t listed; /* Of all. */
    const char *warning;
} pastes[] = {
    /* Function first. Files that were cut off do not take from the function. */
    {"```\n> -812 (71.0%,  71.0%)  <a::B>::settle:\n  -500 (43.7%)    src/b.rs\n\n"
     ">   90 (-7.9%,  63.1%)  a::read:src/io.rs\n```\n",
     "<a::B>::settle", -812, -722, "lacks its header"},
    {"> > 812  a::settle:\n>   500    src/b.rs\n>\n> > 90  read:src/io.rs\n", "read", 90, 902, ""},
    {"<pre>&gt; 812  settle:src/b.rs</pre>\n", "settle", 812, 812, ""},
    {"  Ir____  function:file\n\n> 70  f:\n  40    a.c\n  30    b.h\n", "f", 70, 70, ""},
    {"< 70  a.c:\n  40    f\n  25    g\n\n< 9  b.h:f\n", "f", 49, 74, ""},
    {"> 70  a.c:f\n> 25  b.c:g\n", "f", 70, 95, ""},
    /* No files. */
    {"  -4,410    quill::layout::wrap\n     218    quill::flush\n", "quill::layout::wrap", -4410,
     -4192, ""},
    {"```\n  91,620    <u32 as codec::Encode>::put\n -14,305    codec::put\n```\n",
     "<u32 as codec::Encode>::put", 91620, 77315, ""},
    {"1,200  void app::run(int, char const*) const\n300  malloc\n", "malloc", 300, 1500, ""},
    {"700\tmalloc\n300\tfree\n", "malloc", 700, 1000, ""},
    /* Dots. */
    {" 48  ???:drain\n   ...\n-19  ???:push\n...\n", "push", -19, 29, "is not counted"},
    {TABLE "[... 40 more]\n-7  a.c:g\n", "g", -7, 9393, "their cost is unlisted"},
    /* A terminal's wrapping. */
    {FULL_LINE ">::expi\nre\n-8  a.rs:g\n", "<timer::Wheel<T> as timer::Advance>::expire", 61300,
     61292, "wrapped"},
    {FULL_LINE "\n>::expire\n-8  a.rs:g\n", "<timer::Wheel<T> as timer::Advance>::expire", 61300,
     61292, "wrapped"},
    {FULL_LINE "\n>::f\n61,200  src/long/way/down/to/the/wheel.rs:<timer::A as\nt::B>::g\n",
     "<timer::A as t::B>::g", 61200, 122500, "wrapped"},
    /* HTML. */
    {"9  ???:&lt;a::C as a::S&gt;::take(&amp;u8)<br>\n", "<a::C as a::S>::take(&u8)", 9, 9, ""},
    /* A web page's loss of line breaks. */
    {"< 70 (70.0%, 70.0%)  a.c:f <   9 (9.0%, 79.0%)  b.c:g", "f", 70, 79, "web page"},
    /* PyTorch. */
    {PYTORCH "  88  ???:f [/lib/c.so]\n  51  build/Plan ... lib/nn.so]\n\nTotal: 139\n", "f", 88,
     139, "shortened"},
    {PYTORCH "  88  ???:f\n  51  ???:g\n", "f", 88, 139, "inclusive"},
    {"  88  ???:f [/lib/c.so]\n -51  ???:g [/lib/c.so]\nTotal: 37\n", "g", -51, 37, ""},
    /* A log around the table. */
    {TABLE "\n1200 tests passed in 0:42\n", "work", 9400, 9400, NULL},
    {TABLE "3 warnings: unused\n", "work", 9400, 9400, "line 6 is not a row"},
    {TABLE "2 tests::failed\n", "work", 9400, 9400, "line 6 is not a row"},
    {TABLE "\n12 src/a.c:main\n", "work", 9400, 9400, "line 7 is not a row"},
    {"  12: std::rt::lang_start\n\n" TABLE, "work", 9400, 9400, NULL},
    {"Command: a; b\n5  PROGRAM TOTALS\nIr  file:function\n9  a.c:f\n-4  a.c:g\n", "f", 9, 5, NULL},
    {TABLE "12  passed\n", "work", 9400, 9400, "line 6 is not a row"},
    {FULL_LINE ">::f\nDone.\n", "<timer::Wheel<T> as timer::Advance>::f", 61300, 61300, ""},
    {FULL_LINE ">::f\n</details>\n", "<timer::Wheel<T> as timer::Advance>::f", 61300, 61300, ""},
    {"1,200  a.c:f  <-- this one\n", "f", 1200, 1200, ""},
    /* Spaces in a first row. */
    {"1,200  C:\\my app\\a.c:f\n", "f", 1200, 1200, ""},
    {"9 (100%)  PROGRAM TOTALS\n9 (100%)  my file.c:f\n", "f", 9, 9, ""},
    {"1200  block in main\n\n30  a.c:f\n", "f", 30, 30, "line 1 is not a row"},
    /* What names the columns. */
    {RULE "Ir\n" RULE "9  PROGRAM TOTALS\n\n" RULE "Ir  file:function\n" RULE "9  ???:f\n", "f", 9,
     9, NULL},
    {RULE "Dr Ir\n" RULE "4 9  PROGRAM TOTALS\n4 9  ???:f\n", "f", 9, 9, NULL},
    {"Results\n9  PROGRAM TOTALS\nIr  file:function\n9  ???:f\n", "f", 9, 9, NULL},
    {"...\n" TABLE, "work", 9400, 9400, NULL},
    /* Bytes that are not used. */
    {"Command: ./a caf\xe9\n" TABLE RULE "-- Auto-annotated source: a.c\n" RULE "9  /* \xe9 */\n",
     "work", 9400, 9400, NULL},
};

/* A NULL warning means that there must be none. */
START_TEST(each_paste_is_read_rightly)
{
    const Result *result = sift(pastes[_i].text, NULL);
    ck_assert_int_eq(real_of(result, pastes[_i].function), pastes[_i].cost);
    ck_assert_int_eq(result->inputs.items[0].listed, pastes[_i].listed);
    if (pastes[_i].warning)
        assert_has(warnings_of(result), pastes[_i].warning);
    else
        ck_assert_str_eq(warnings_of(result), "");
}
END_TEST

static const char *const refused[][2] = {
    {"4.2M  a.c:f\n300  a.c:g\n", ":1: cannot read '4.2M  a.c:f'"},
    {"1,200  -[Cell draw]\n30  a.c:f\n", ":1: cannot read"},
    {"| 12 | a.c:f |\n", ":1: cannot read"},
    {"300  a.c:g\nsee 1,200  a.c:f\n", ":2: cannot read"},
    {"300  a.c:g\n12 13  a.c:f\n", ":2: cannot read"},
    {"9  a.c:caf\xe9\n8  a.c:g\n", ":1: these bytes are not UTF-8"},
    {"  40    a.c:f\n< 70 (7.0%, 7.0%)  b.c:g\n  30 (3.0%)  h\n", ":3: cannot read"},
    {"```\n9  a.c:f\n```\nAnd:\n```\n8  a.c:g\n```\n", "symsift batch"},
    {"Invocation: cg_annotate --difficulty\nCommand: a\n9  PROGRAM TOTALS\n9  a.c:f\n",
     "one run's profile"},
};

START_TEST(a_paste_that_could_be_misread_is_refused)
{
    assert_has(refusal(refused[_i][0], NULL), refused[_i][1]);
}
END_TEST

START_TEST(only_a_sum_of_the_rows_is_their_total)
{
    ck_assert_int_eq(sift("9,000  a.c:f\nTotal: 12\n", NULL)->totals.delta, 9000);
    const Result *result = sift(PYTORCH "  900  ???:f\n  ...\n  -20  ???:g\n\nTotal: 1000\n", NULL);
    ck_assert_int_eq(result->totals.unlisted, 120);
}
END_TEST

START_TEST(a_row_that_dots_may_hide_is_not_new)
{
    const char *head = "Command: a\n9,000  PROGRAM TOTALS\nIr  file:function\n5,000  a.c:f\n";
    const Result *result = sift(string_format(scope, "%s...\n10  a.c:h\n", head),
                                string_format(scope, "%s3,000  a.c:g\n10  a.c:h\n", head));
    ck_assert_int_eq(result->totals.real, 0);
}
END_TEST

static const Profile *read_events(const char *text, const char *events)
{
    Source *source = source_from_memory(scope, "paste", text, strlen(text));
    return read_profiles(scope, source, (ReadOptions){.events = events}).items[0];
}

START_TEST(each_event_has_its_own_total_and_cut_off)
{
    const Profile *events = read_events("Command: a caf\xe9\nEvents shown: Ir Dr\n"
                                        "100 20  PROGRAM TOTALS\nIr Dr  function:file\n"
                                        "> 60 5  f:\n  60 2    a.c\n> 30 8  g:b.c\n",
                                        "Dr");
    ck_assert(events->event_count == 2 && events[0].only_pairs && !events[1].only_pairs);
    ck_assert(events[0].total.value == 100 && events[0].listed == 90 && events[0].cut_off == 30);
    ck_assert(events[1].total.value == 20 && events[1].listed == 13 && events[1].cut_off == 7);
    ck_assert(events[0].rows.count == 3 && events[1].rows.count == 3);
}
END_TEST

static void read_two_events(Scope *unused, void *text)
{
    (void)unused;
    read_events(text, "Ir,Dr");
}

START_TEST(a_column_with_no_name_is_one_event)
{
    ck_assert_str_eq(read_events("9  a.c:f\n", "Dr")->event, "Dr");
    ck_assert(!scope_try(scope, read_two_events, "9  a.c:f\n"));
    assert_has(scope_error(scope), "cannot give several events");
}
END_TEST

TESTS_OF("pastes")
{
    ADD_LOOP(tests, each_paste_is_read_rightly, pastes);
    ADD_LOOP(tests, a_paste_that_could_be_misread_is_refused, refused);
    tcase_add_test(tests, only_a_sum_of_the_rows_is_their_total);
    tcase_add_test(tests, each_event_has_its_own_total_and_cut_off);
    tcase_add_test(tests, a_column_with_no_name_is_one_event);
    tcase_add_test(tests, a_row_that_dots_may_hide_is_not_new);
}
