/* Findings, their source lines, and the frames of the flame graph. */
#include <inttypes.h>

#include "../texts.h"
#include "support.h"

static const Result *detailed(const char *base, const char *candidate)
{
    RuleSet *rules = ruleset_new(scope_child(scope));
    ruleset_add_builtins(rules);
    ruleset_seal(rules);
    Settings settings = {rules, .infers = true, .jobs = 1,
                         .details = {.has_lines = true, .has_stacks = true}};
    const Result *result = texts_compare(scope, &settings, base, candidate);
    ck_assert_msg(!result->error, "%s", result->error);
    return result;
}

#define SKETCHES(base, candidate) detailed(profile(base), profile(candidate))
#define RAW(base, candidate) detailed("events: Ir\n" base, "events: Ir\n" candidate)

static const Finding *finding_named(const Result *result, const char *name)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (string_equal(result->findings.items[i].name, name))
            return &result->findings.items[i];
    ck_abort_msg("%s is no finding", name);
    return NULL;
}

/* "FILE:LINE<BASE_LINE DELTA", with "; " between lines. */
static const char *lines_text(const Result *result, const char *name)
{
    const Finding *finding = finding_named(result, name);
    Text text = {.scope = scope};
    for (size_t i = 0; i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        text_separate(&text, "; ");
        text_addf(&text, "%s:%" PRId64 "<%" PRId64 " %+" PRId64, line->file, line->line,
                  line->base_line, line->delta);
    }
    return text_string(&text);
}

START_TEST(a_library_is_charged_to_the_caller_that_changed)
{
    const Result *result =
        SKETCHES("10 main; 1*900>steady; 1*200>grow; 100 steady; 20*800>malloc; 120 grow; "
                 "2*80>malloc; 880 malloc",
                 "10 main; 1*900>steady; 1*600>grow; 120 grow; 12*480>malloc; 100 steady; "
                 "20*800>malloc; 1280 malloc");
    ck_assert_uint_eq(result->findings.count, 1);
    const Finding *finding = finding_named(result, "grow");
    ck_assert_int_eq(finding->own, 0);
    ck_assert_str_eq(finding->through.items[0].name, "malloc");
    ck_assert_int_eq(finding->through.items[0].real, 400);
    ck_assert_str_eq(finding->through.items[0].why, "10 more calls");
}
END_TEST

START_TEST(extra_calls_are_traced_to_the_line_where_they_begin)
{
    const Result *result =
        RAW("fl=a.c\nfn=main\n3 50\n4 60\ncfn=step\ncalls=10 9\n4 1100\n5 70\n"
            "cfn=step\ncalls=10 9\n5 1100\n"
            "fn=step\n9 200\ncfn=leaf\ncalls=20 20\n9 2000\nfn=leaf\n20 2000\n",
            "fl=a.c\nfn=main\n4 50\n5 60\ncfn=step\ncalls=10 9\n5 1100\n6 70\n"
            "cfn=step\ncalls=90 9\n6 9900\n"
            "fn=step\n9 1000\ncfn=leaf\ncalls=100 20\n9 10000\nfn=leaf\n20 10000\n");
    const Finding *finding = finding_named(result, "leaf");
    assert_has(finding->why, "main makes 80 more calls to step");
    ck_assert_int_eq(finding->origin->line.line, 6);
    ck_assert_int_eq(finding->origin->line.base_line, 5);
}
END_TEST

/* main calls a chain of functions this many times, and each calls the next once. */
static const char *chain_called(int times)
{
    enum { DEPTH = 50 };
    Text sketch = {.scope = scope};
    text_add(&sketch, "10 main");
    for (int i = 0; i < DEPTH; i++)
        text_addf(&sketch, "; %d*%d>f%d; %d f%d", times, (DEPTH - i) * 100 * times, i, 100 * times,
                  i);
    return text_string(&sketch);
}

START_TEST(every_function_of_a_long_chain_has_its_origin)
{
    const Result *result = SKETCHES(chain_called(10), chain_called(30));
    ck_assert_uint_eq(result->findings.count, 50);
    for (size_t i = 0; i < result->findings.count; i++) {
        const Origin *origin = result->findings.items[i].origin;
        ck_assert(origin && string_equal(origin->caller, "main") && origin->calls == 20);
    }
}
END_TEST

START_TEST(calls_that_only_go_round_a_cycle_have_no_origin)
{
    const Result *result =
        SKETCHES("10 main; 1*2000>odd; 1000 odd; 9*9000>even; 900 even; 9*8000>odd",
                 "10 main; 1*20000>odd; 10000 odd; 99*90000>even; 9900 even; 99*80000>odd");
    ck_assert(!finding_named(result, "odd")->origin && !finding_named(result, "even")->origin);
}
END_TEST

START_TEST(a_few_more_calls_are_not_the_origin_of_a_new_library_call)
{
    const Result *result =
        SKETCHES("10 main; 10*1000>work; 1000 work",
                 "10 main; 12*61200>work; 1200 work; 12*60000>malloc; 60000 malloc");
    ck_assert_ptr_null(finding_named(result, "work")->origin);
}
END_TEST

START_TEST(a_note_gives_a_sizeable_move_or_else_the_cost_per_call)
{
    const char *base = profile("50 main; 1*720000>scan; 717000 scan; 100*3000>push; 3000 push");
    const char *why =
        finding_named(detailed(base, profile("50 main; 1*719700>scan; 719700 scan")), "scan")->why;
    assert_has(why, "2,700 moved");
    ck_assert_ptr_null(strstr(why, "each"));
    why =
        finding_named(detailed(base, profile("50 main; 1*919700>scan; 919700 scan")), "scan")->why;
    assert_has(why, "more per call");
    ck_assert_ptr_null(strstr(why, "moved"));
}
END_TEST

START_TEST(a_helper_that_grew_out_of_its_caller_answers_for_its_new_library_calls)
{
    const char *candidate = profile("50 main; 100*152000>send; 90000 send; 100*62000>append; "
                                    "12000 append; 100*50000>malloc; 50000 malloc");
    const Result *result = detailed(profile("50 main; 100*102000>send; 102000 send"), candidate);
    ck_assert_int_eq(finding_named(result, "append")->real, 50000);
    result =
        detailed(profile("50 main; 100*142000>send; 102000 send; 100*40000>malloc; 40000 malloc"),
                 candidate);
    ck_assert_int_eq(finding_named(result, "send")->real, 10000);
}
END_TEST

static const struct {
    const char *base, *candidate, *lines;
} edits[] = {
    /* A comment on top, and one line that costs more. */
    {"fl=a.c\nfn=f\n10 500\n11 700\n12 500\n", "fl=a.c\nfn=f\n110 500\n111 9700\n112 500\n",
     "a.c:111<11 +9000"},
    /* A new line, among lines of equal cost. */
    {"fl=a.c\nfn=f\n10 500\n11 500\n12 500\n13 500\n",
     "fl=a.c\nfn=f\n10 500\n11 500\n12 9000\n13 500\n14 500\n", "a.c:12<0 +9000"},
    /* A line is removed, and another grows. */
    {"fl=a.c\nfn=f\n10 100\n11 2000\n12 300\n13 400\n14 500\n",
     "fl=a.c\nfn=f\n10 100\n11 300\n12 1400\n13 500\n", "a.c:0<11 -2000; a.c:12<13 +1000"},
    /* The only line changes, far from where it was. */
    {"fl=a.c\nfn=f\n10 500\n", "fl=a.c\nfn=f\n300 900\n", "a.c:300<10 +400"},
    /* Another build folder, with two files of one name. */
    {"fl=/one/f.c\nfn=f\n1 10\nfi=/one/x/m.h\n5 100\nfi=/one/y/m.h\n5 2000\n",
     "fl=/two/f.c\nfn=f\n1 10\nfi=/two/x/m.h\n5 400\nfi=/two/y/m.h\n5 2100\n",
     "/two/x/m.h:5<5 +300; /two/y/m.h:5<5 +100"},
    /* The file is renamed. */
    {"fl=old.c\nfn=f\n10 500\n11 700\n", "fl=new.c\nfn=f\n10 500\n11 900\n", "new.c:11<11 +200"},
    /* An inlined helper moves to a header, and a line that stays grows by less. */
    {"fl=a.c\nfn=f\n3 7100\n4 7200\n50 100\n51 200\n52 300\n",
     "fl=a.c\nfn=f\n40 100\n41 900\n42 300\nfi=a.h\n8 7100\n9 7200\n", "a.c:41<51 +700"},
    /* One helper takes the place of another, far from it. */
    {"fl=a.c\nfn=f\n1 10\nfi=a.h\n5 1000\n", "fl=a.c\nfn=f\n1 10\nfi=a.h\n400 3000\n",
     "a.h:400<0 +3000; a.h:0<5 -1000"},
    /* The optimiser moves cost from line to line. */
    {"fl=a.c\nfn=f\n10 9000\n11 100\n12 200\n13 777\n14 300\n",
     "fl=a.c\nfn=f\n10 4000\n11 100\n12 5200\n13 777\n14 800\n", "a.c:14<14 +500"},
    /* The program's line is first, however small. */
    {"fl=a.c\nfn=f\n10 100\nfi=/usr/include/c++/12/bits/stl_algo.h\n70 1000\n",
     "fl=a.c\nfn=f\n10 150\nfi=/usr/include/c++/12/bits/stl_algo.h\n70 91000\n",
     "a.c:10<10 +50; /usr/include/c++/12/bits/stl_algo.h:70<70 +90000"},
    /* A rise comes before a larger fall, in a function that got slower. */
    {"fl=a.c\nfn=f\n10 900\n11 100\n12 110\n", "fl=a.c\nfn=f\n10 120\n11 700\n12 610\n",
     "a.c:11<11 +600; a.c:12<12 +500; a.c:10<10 -780"},
    /* A library's cost is on the line whose calls changed. */
    {"fl=a.c\nfn=f\n10 20\ncfi=m.c\ncfn=malloc\ncalls=9 1\n10 900\n11 30\ncfi=m.c\ncfn=malloc\n"
     "calls=1 1\n11 100\nfl=m.c\nfn=malloc\n1 1000\n",
     "fl=a.c\nfn=f\n15 20\ncfi=m.c\ncfn=malloc\ncalls=9 1\n15 900\n16 30\ncfi=m.c\ncfn=malloc\n"
     "calls=6 1\n16 600\nfl=m.c\nfn=malloc\n1 1500\n",
     "a.c:16<11 +500"},
    /* The program's closure is inlined into a generic function of the library. */
    {"fl=a.rs\nfn=f\n10 20\ncfi=/rustc/library/core/sort.rs\ncfn=core::slice::sort\ncalls=1 1\n10 "
     "3000\n"
     "fl=/rustc/library/core/sort.rs\nfn=core::slice::sort\n1 2000\nfi=a.rs\n12 1000\n",
     "fl=a.rs\nfn=f\n10 20\ncfi=/rustc/library/core/sort.rs\ncfn=core::slice::sort\ncalls=1 1\n10 "
     "9000\n"
     "fl=/rustc/library/core/sort.rs\nfn=core::slice::sort\n1 2000\nfi=a.rs\n12 7000\n",
     "a.rs:12<12 +6000"},
    /* A helper is no longer inlined, and its lines meet themselves. */
    {"fl=a.c\nfn=main\n30 5\ncfn=f\ncalls=100 20\n30 96000\nfn=f\n3 41000\n4 52000\n20 1000\n21 "
     "2000\n",
     "fl=a.c\nfn=main\n30 5\ncfn=f\ncalls=100 20\n30 103000\n"
     "fn=f\n20 1000\ncfn=helper\ncalls=100 3\n20 93000\n21 9000\nfn=helper\n3 41000\n4 "
     "52000\n",
     "a.c:21<21 +7000"},
};

START_TEST(lines_show_only_the_edit)
{
    const Result *result = detailed(string_format(scope, "events: Ir\n%s", edits[_i].base),
                                    string_format(scope, "events: Ir\n%s", edits[_i].candidate));
    ck_assert_str_eq(lines_text(result, "f"), edits[_i].lines);
}
END_TEST

static uint64_t draw(uint64_t *state, uint64_t below)
{
    *state = hash_mix(*state, 1);
    return *state % below;
}

/* Long enough to be aligned in several windows, and with few different costs. */
START_TEST(one_new_line_is_found_among_shifted_ones)
{
    uint64_t state = (uint64_t)_i;
    int count = _i % 2 ? 1500 : 40;
    int added = (int)draw(&state, (uint64_t)count);
    Text sides[SIDES] = {{.scope = scope}, {.scope = scope}};
    for (Side side = BASE; side < SIDES; side++)
        text_add(&sides[side], "events: Ir\nfl=a.c\nfn=f\n");
    int line = 0;
    int shift = (int)draw(&state, 500);
    int expected = 0;
    for (int i = 0; i < count; i++) {
        line += 1 + (int)draw(&state, 3);
        shift += i % 20 != (added + 10) % 20 ? 0 : (int)draw(&state, 40);
        if (i == added)
            text_addf(&sides[CANDIDATE], "%d 777\n", expected = line + shift++);
        int cost = 100 * (1 + (int)draw(&state, 12));
        text_addf(&sides[BASE], "%d %d\n", line, cost);
        text_addf(&sides[CANDIDATE], "%d %d\n", line + shift, cost);
    }
    ck_assert_str_eq(lines_text(detailed(sides[BASE].data, sides[CANDIDATE].data), "f"),
                     string_format(scope, "a.c:%d<0 +777", expected));
}
END_TEST

START_TEST(the_lack_of_lines_is_said)
{
    const Result *result = detailed(diff("900 a.c|work"), NULL);
    assert_has(strings_join(scope, &result->warnings, "\n"), "no line numbers");
    ck_assert_uint_eq(SKETCHES("100 a.c|work", "900 a.c|work")->warnings.count, 0);
}
END_TEST

/* The change in the frame at the end of a path such as "main;work". */
static int64_t change_at(const Result *result, const char *path)
{
    const Frames *frames = &result->frames;
    const char **paths = NEW(scope, const char *, frames->count);
    for (size_t i = 1; i < frames->count; i++) {
        const Frame *frame = &frames->items[i];
        paths[i] = frame->parent ? string_format(scope, "%s;%s", paths[frame->parent], frame->name)
                                 : frame->name;
        if (string_equal(paths[i], path))
            return frame->cost[CANDIDATE] - frame->cost[BASE];
    }
    ck_abort_msg("there is no frame %s", path);
    return 0;
}

START_TEST(a_rise_is_drawn_under_the_caller_that_rose)
{
    const Result *result =
        SKETCHES("10 main; 1*9010>dear; 1*110>cheap; 10 dear; 9*9000>leaf; 10 cheap; 1*100>leaf; "
                 "9100 leaf",
                 "10 main; 1*9010>dear; 1*610>cheap; 10 dear; 9*9000>leaf; 10 cheap; 1*600>leaf; "
                 "9600 leaf");
    ck_assert_int_eq(change_at(result, "main;cheap;leaf"), 500);
    ck_assert_int_eq(change_at(result, "main;dear;leaf"), 0);
}
END_TEST

START_TEST(a_stub_adds_no_frame)
{
    const Result *result = SKETCHES(
        "10 main; 9*918>0x0000000000001030; 18 0x0000000000001030; 9*900>malloc; 900 malloc",
        "10 main; 19*1938>0x0000000000001030; 38 0x0000000000001030; 19*1900>malloc; "
        "1900 malloc");
    ck_assert_int_eq(change_at(result, "main;malloc"), 1020);
}
END_TEST

/* Any graph, with cycles, libraries, functions on one side, and arcs whose costs make no sense. */
static const char *random_graph(uint64_t *state)
{
    static const char *const names[] = {"main", "parse", "emit",   "walk", "visit",  "malloc",
                                        "free", "scan",  "memcpy", "hash", "realloc"};
    Text sketch = {.scope = scope};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        if (i && !draw(state, 6))
            continue;
        text_addf(&sketch, "%" PRIu64 " a.c|%s;", 1 + draw(state, 1 << draw(state, 24)), names[i]);
        for (uint64_t calls = draw(state, 4); calls; calls--) {
            text_addf(&sketch, "%" PRIu64, 1 + draw(state, 50));
            text_addf(&sketch, "*%" PRIu64, draw(state, 100000));
            text_addf(&sketch, ">a.c|%s;", names[draw(state, LENGTH_OF(names))]);
        }
    }
    return profile(sketch.data);
}

START_TEST(findings_and_frames_add_up_to_the_real_change)
{
    uint64_t state = (uint64_t)_i;
    const char *base = random_graph(&state);
    const Result *result = detailed(base, random_graph(&state));
    int64_t found = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        int64_t parts = finding->own;
        for (size_t j = 0; j < finding->through.count; j++)
            parts += finding->through.items[j].real;
        ck_assert_int_eq(parts, finding->real);
        found += parts;
    }
    int64_t drawn = 0;
    for (size_t i = 0; i < result->frames.count; i++) {
        const Frame *frame = &result->frames.items[i];
        ck_assert(frame->cost[BASE] >= 0 && frame->cost[CANDIDATE] >= 0);
        ck_assert(!i || frame->parent < i);
        drawn += frame->cost[CANDIDATE] - frame->cost[BASE];
    }
    ck_assert_int_eq(found, result->totals.real);
    ck_assert_int_eq(drawn, result->totals.real);
}
END_TEST

TESTS_OF("findings")
{
    tcase_add_test(tests, a_library_is_charged_to_the_caller_that_changed);
    tcase_add_test(tests, extra_calls_are_traced_to_the_line_where_they_begin);
    tcase_add_test(tests, every_function_of_a_long_chain_has_its_origin);
    tcase_add_test(tests, calls_that_only_go_round_a_cycle_have_no_origin);
    tcase_add_test(tests, a_few_more_calls_are_not_the_origin_of_a_new_library_call);
    tcase_add_test(tests, a_note_gives_a_sizeable_move_or_else_the_cost_per_call);
    tcase_add_test(tests, a_helper_that_grew_out_of_its_caller_answers_for_its_new_library_calls);
    ADD_LOOP(tests, lines_show_only_the_edit, edits);
    tcase_add_loop_test(tests, one_new_line_is_found_among_shifted_ones, 0, 20);
    tcase_add_test(tests, the_lack_of_lines_is_said);
    tcase_add_test(tests, a_rise_is_drawn_under_the_caller_that_rose);
    tcase_add_test(tests, a_stub_adds_no_frame);
    tcase_add_loop_test(tests, findings_and_frames_add_up_to_the_real_change, 0, 60);
}
