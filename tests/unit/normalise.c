#include "support.h"

#include "base/table.h"
#include "model/lines.h"
#include "normalise/normalise.h"
#include "read/read.h"
#include "read/sum.h"

static const Profile *read_text(const char *text)
{
    Source *source = source_from_memory(scope, "input", text, strlen(text));
    return read_profiles(scope, source, (ReadOptions){.keeps_addresses = true}).items[0];
}

static const Build *build_of(const Profile *input)
{
    return normalise_run(scope, input, &(Rules){0});
}

static const Builds *builds_of(const char *base, const char *candidate)
{
    return normalise(scope, read_text(profile(base)), read_text(profile(candidate)),
                     (NormaliseOptions){0})
        .items;
}

static const Function *function_of(const Build *build, const char *name)
{
    for (size_t i = 0; i < build->functions.count; i++)
        if (string_equal(build->functions.items[i].name, name))
            return &build->functions.items[i];
    ck_abort_msg("no function %s", name);
    return NULL;
}

static const char *lines_text(PackedLines packed)
{
    Text text = {.scope = scope};
    LineCosts lines = lines_unpack(scope, packed);
    for (size_t i = 0; i < lines.count; i++)
        text_addf(&text, "%u:%s ", lines.items[i].line, COUNT(lines.items[i].cost));
    return text_string(&text);
}

static const char callgrind[] =
    "creator: callgrind-3.19.0\npositions: instr line\nevents: Ir\nfl=a.c\nfn=main\n"
    "0x1000 20 1\n+2 +1 2\n+2 * 3\n"
    "cfn=late\ncalls=2 0x3000 +30\n+1 +4 70\n"
    "+2 -3 4\njcnd=1/2 0x1000 20\n+1 +9 \n+2 +1 5\n"
    "cfn=early\ncalls=1 0x2000 -9\n* * 8\ncfn=late\ncalls=3 0x3000 51\n+1 +7 30\n"
    "fi=b.h\n+1 300 6\nfe=a.c\n+1 20 7\n+1 0 9\n"
    "fn=late\n0x3000 51 100\nfn=early\n0x2000 10 8\ntotals: 145\n";

START_TEST(lines_are_counted_on_from_self_costs_only)
{
    const Function *function = function_of(build_of(read_text(callgrind)), "main");
    ck_assert_int_eq(function->cost, 37);
    ck_assert_str_eq(lines_text(function->rows[0].lines), "18:4 19:5 20:8 21:5 ");
    ck_assert_str_eq(lines_text(function->rows[1].lines), "300:6 ");
}
END_TEST

START_TEST(calls_keep_their_lines_and_their_order)
{
    const Build *build = build_of(read_text(callgrind));
    const Function *caller = function_of(build, "main");
    const Function *late = function_of(build, "late");
    ck_assert_uint_eq(late->line, 51);
    ck_assert_uint_eq(function_of(build, "early")->line, 10);
    ck_assert_uint_eq(late->callers.items[0].slot, 0);
    ck_assert_uint_eq(function_of(build, "early")->callers.items[0].slot, 1);
    CallSites sites = caller->sites;
    ck_assert_uint_eq(sites.count, 3);
    sites.items += &build->functions.items[sites.items[0].callee] != late;
    ck_assert(sites.items[0].line == 25 && sites.items[0].count == 2 && sites.items[0].cost == 70);
    ck_assert(sites.items[1].line == 26 && sites.items[1].count == 3 && sites.items[1].cost == 30);
}
END_TEST

/* A second space takes a line off the reader's fast path. */
START_TEST(spacing_does_not_change_what_is_read)
{
    Text spaced = {.scope = scope};
    for (const char *at = callgrind; *at; at++)
        text_add_repeated(&spaced, *at, *at == ' ' ? 2 : 1);
    const Build *plain = build_of(read_text(callgrind));
    const Build *slow = build_of(read_text(spaced.data));
    ck_assert_uint_eq(plain->functions.count, slow->functions.count);
    for (size_t i = 0; i < plain->functions.count; i++) {
        const Function *a = &plain->functions.items[i];
        const Function *b = &slow->functions.items[i];
        ck_assert(a->cost == b->cost && a->calls == b->calls && a->line == b->line);
        ck_assert_str_eq(lines_text(a->rows[0].lines), lines_text(b->rows[0].lines));
    }
}
END_TEST

/* The second count is 5 more than 2 to the 64th. */
START_TEST(a_huge_count_does_not_wrap_on_the_fast_path)
{
    assert_has(refusal(profile("1 f"), "events: Ir\nfn=f\n1 1\n2 18446744073709551621\n"),
               "overflows 64 bits");
}
END_TEST

/* Runs have '/' between them, and their parts '&'. */
static const Build *mean_of(const char *sketch)
{
    ProfileSum sum = sum_new(scope, scope);
    char *runs = string_slice(scope, sketch, strlen(sketch));
    for (char *run; (run = strsep(&runs, "/"));) {
        sum_begin_run(&sum);
        for (const char *part; (part = strsep(&run, "&"));)
            sum_add(&sum, read_text(profile(part)));
    }
    return build_of(sum.profile);
}

START_TEST(runs_are_averaged_and_their_parts_added)
{
    const Build *build =
        mean_of("60+40 f; 2*9>g; 9 g / 60 f & 0+40 f / 60+40 f; 4*21>g; 21 g; 6 h");
    const Function *steady = function_of(build, "f");
    const Function *some = function_of(build, "g");
    ck_assert_uint_eq(build->run_count, 3);
    ck_assert(build->run_totals[0] == 109 && build->run_totals[1] == 100);
    ck_assert_int_eq(build->total.value, 112);
    ck_assert_int_eq(steady->cost, 100);
    ck_assert_str_eq(lines_text(steady->rows[0].lines), "1:60 2:40 ");
    ck_assert_str_eq(lines_text(steady->samples[1].places), "1:60 2:40 ");
    ck_assert(some->cost == 10 && some->calls == 2);
    ck_assert(some->callers.items[0].count == 2 && some->callers.items[0].cost == 10);
    ck_assert(some->samples[0].cost == 9 && some->samples[0].calls == 2);
    ck_assert(!some->samples[1].cost && !some->samples[1].calls && !some->samples[1].places);
    ck_assert_str_eq(lines_text(some->samples[2].places), "1:21 ");
    ck_assert(some->samples[2].cost == 21 && some->samples[2].calls == 4);
    ck_assert_int_eq(function_of(build, "h")->samples[0].cost, 0);
}
END_TEST

START_TEST(a_sample_has_addresses_where_the_profile_does)
{
    ProfileSum sum = sum_new(scope, scope);
    sum_begin_run(&sum);
    sum_add(&sum, read_text("positions: instr line\nevents: Ir\nfn=f\n0x10 7 1\n+2 * 2\n+3 * 4\n"));
    const Function *function = function_of(build_of(sum.profile), "f");
    ck_assert_str_eq(lines_text(function->samples[0].places), "16:1 18:2 21:4 ");
    ck_assert_str_eq(lines_text(function->rows[0].lines), "7:7 ");
}
END_TEST

START_TEST(rounded_means_add_up_and_keep_what_is_steady)
{
    Text sketch = {.scope = scope};
    int64_t runs = 2 + _i % 6;
    for (int64_t run = 0; run < runs; run++) {
        text_separate(&sketch, "/");
        for (uint64_t i = 0; i < 20; i++) {
            uint64_t draw = hash_mix(hash_mix((uint64_t)_i, (uint64_t)run), i);
            text_addf(&sketch, "%d+%d f%d; 777 steady%d;", (int)(draw % 9), (int)(draw / 9 % 9),
                      (int)i, (int)i);
        }
    }
    const Build *build = mean_of(text_string(&sketch));
    int64_t total = 0;
    for (size_t i = 0; i < build->functions.count; i++) {
        const Function *function = &build->functions.items[i];
        int64_t sum = 0;
        for (int64_t run = 0; run < runs; run++)
            sum += function->samples[run].cost;
        ck_assert_int_lt(count_abs(function->cost * runs - sum), runs);
        ck_assert(function->name[0] == 'f' || function->cost == 777);
        LineCosts lines = lines_of(scope, &function->rows[0]);
        int64_t on_lines = 0;
        for (size_t j = 0; j < lines.count; j++)
            on_lines += lines.items[j].cost;
        ck_assert_int_eq(on_lines, function->cost);
        total += function->cost;
    }
    ck_assert_int_eq(total, build->total.value);
}
END_TEST

static const struct {
    const char *base, *candidate;
    const char *file; /* Of the base's f. */
} folders[] = {
    {"5 /old/src/a.c|f", "5 /new/src/a.c|f", "/new/src/a.c"},
    {"5 src/a.c|f", "5 /new/src/a.c|f", "/new/src/a.c"},
    /* Another file shows that the folders are one tree. */
    {"5 /old/a.c|f; 1 /old/b.c|main", "5 /new/a.c|g; 1 /new/b.c|main", "/new/a.c"},
    {"5 io/mod.rs|f; 1 main.rs|main", "5 net/mod.rs|g; 1 main.rs|main", "io/mod.rs"},
    {"5 /old/a.c|f", "5 /new/b.c|f", "/old/a.c"},
    {"5 /old/xa.c|f", "5 /new/ya.c|f", "/old/xa.c"},
    {"5 /old/a.c|f", "5 /new/a.c|f; 5 /other/a.c|f", "/old/a.c"},
    {"5 /a/a.c|f", "5 /b/a.c|f; 5 /c/a.c|f", "/a/a.c"},
    {"5 /old/a.c|f", "5 /new/a.c|f; 5 /old/a.c|g", "/old/a.c"},
};

START_TEST(a_file_that_was_built_elsewhere_has_one_path)
{
    const Builds *builds = builds_of(folders[_i].base, folders[_i].candidate);
    const Function *function = function_of(&builds->sides[BASE], "f");
    ck_assert_str_eq(function->file, folders[_i].file);
    ck_assert_ptr_eq(function->rows[0].file, function->file);
}
END_TEST

START_TEST(another_build_folder_renames_nothing)
{
#define BUILT_IN(folder)                                                                           \
    "events: Ir\nfl=" folder "/a/u.c\nfn=init\n1 500\nfi=" folder "/u.h\n1 70\n"                   \
    "fl=" folder "/b/u.c\nfn=init\n1 900\nfn=main\n1 3\ncfn=init\ncalls=1 1\n1 900\n"
    ck_assert_uint_eq(sift(BUILT_IN("/old"), BUILT_IN("/work/new"))->entries.count, 0);
}
END_TEST

START_TEST(a_file_split_renames_nothing)
{
    const Result *result = SIFT("900 all.c|main; 500 all.c|scan; 70 all.h|scan",
                                "900 all.c|main; 500 scan.c|scan; 70 scan.h|scan");
    ck_assert_uint_eq(result->entries.count, 0);
}
END_TEST

static const struct {
    const char *base, *candidate;
    int64_t slower;
} namesakes[] = {
    {"2000 a.c|mix; 2000 b.c|mix", "3000 a.c|mix; 1000 b.c|mix", 1000},
    {"2000 /x/a/u.c|mix; 2000 /x/b/u.c|mix", "3000 /y/a/u.c|mix; 1000 /y/b/u.c|mix", 1000},
    /* With no call graph, a row in a header is inlined code. With one, it is a definition. */
    {"2000 a.h|mix; 2000 b.c|mix", "3000 a.h|mix; 1000 b.c|mix", 0},
    {"1 main; 1*2000>a.h|mix; 1*2000>b.c|mix; 2000 a.h|mix; 2000 b.c|mix",
     "1 main; 1*3000>a.h|mix; 1*1000>b.c|mix; 3000 a.h|mix; 1000 b.c|mix", 1000},
    {"1 main; 1*4000>b.c|mix; 2000 a.h|mix.part.0; 2000 b.c|mix",
     "1 main; 1*4000>b.c|mix; 3000 a.h|mix.part.0; 1000 b.c|mix", 0},
};

START_TEST(namesakes_do_not_offset_each_other)
{
    const Result *result = SIFT(namesakes[_i].base, namesakes[_i].candidate);
    ck_assert_int_eq(result->totals.slower, namesakes[_i].slower);
}
END_TEST

TESTS_OF("normalise")
{
    tcase_add_test(tests, lines_are_counted_on_from_self_costs_only);
    tcase_add_test(tests, calls_keep_their_lines_and_their_order);
    tcase_add_test(tests, spacing_does_not_change_what_is_read);
    tcase_add_test(tests, a_huge_count_does_not_wrap_on_the_fast_path);
    tcase_add_test(tests, runs_are_averaged_and_their_parts_added);
    tcase_add_test(tests, a_sample_has_addresses_where_the_profile_does);
    tcase_add_loop_test(tests, rounded_means_add_up_and_keep_what_is_steady, 0, 12);
    ADD_LOOP(tests, a_file_that_was_built_elsewhere_has_one_path, folders);
    tcase_add_test(tests, another_build_folder_renames_nothing);
    tcase_add_test(tests, a_file_split_renames_nothing);
    ADD_LOOP(tests, namesakes_do_not_offset_each_other, namesakes);
}
