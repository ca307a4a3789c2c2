/* What each format shows of a result that is made here, field by field. */
#include "findings/titles.h"
#include "render/formats.h"
#include "report/results.h"
#include "report/topics.h"
#include "report/verdict.h"
#include "support.h"

#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "'%s' has '%s'", text, part)

static Result *result_new(const char *event, int64_t base_total)
{
    Result *result = NEW(scope, Result, 1);
    *result = (Result){.rules_digest = "0", .event = event, .base_total = count_known(base_total)};
    VEC_PUSH(scope, result->inputs, (InputSummary){.path = "base", .format = "callgrind"});
    return result;
}

/* Largest first. */
static Finding *add_finding(Result *result, const char *name, int64_t real)
{
    VEC_PUSH(
        scope, result->findings,
        (Finding){.name = name, .key = name, .file = "a.c", .why = "", .real = real, .own = real});
    result->totals.real += real;
    result->totals.delta += real;
    *(real > 0 ? &result->totals.slower : &result->totals.faster) += real;
    cluster_singly(result);
    return VEC_AT(result->findings, result->findings.count - 1);
}

static void add_noise(Result *result, Grade grade, int64_t amount)
{
    static const Citation rule = {"loader", "a.rules", 1, "", "relocations"};
    Entry entry = {.label = LABEL_NOISE,
                   .name = "relocate",
                   .key = "relocate",
                   .file = "dl.c",
                   .delta = amount,
                   .noise = amount,
                   .reason = "",
                   .note = ""};
    VEC_PUSH(scope, entry.excuses, (Excuse){&rule, "harness", "equal calls", amount, grade});
    VEC_PUSH(scope, result->entries, entry);
    result->totals.noise += amount;
    result->totals.delta += amount;
    result->totals.presumed += grade == GRADE_PRESUMED ? amount : 0;
}

static const char *written(const Result *result, const char *format)
{
    Text out = {.scope = scope};
    render_results(&out, &(Results){&result, 1, 1}, format_named(scope, format), &(Style){0},
                   (Drain){0});
    return text_string(&out);
}

static Topics topics_in(const Result *result, bool shows_all)
{
    Room room = room_new(MEDIUM_TERMINAL, shows_all);
    return topics_of(scope, &(Results){&result, 1, 1}, 0, &room);
}

static Result *with_a_line(void)
{
    Result *result = result_new("Ir", 8800000);
    Finding *finding = add_finding(result, "app::Table::draw_row", 818000);
    finding->base_name = "app::Table::render";
    finding->own = 63000;
    finding->why = "more per call";
    VEC_PUSH(scope, finding->through, (Through){"sscanf", "sscanf", 755000, 500, "500 more calls"});
    VEC_PUSH(scope, finding->lines,
             (ChangedLine){.file = "a.c", .line = 18, .delta = 63000, .text = "k |= `x`;\x1b"});
    VEC_PUSH(
        scope, finding->lines,
        (ChangedLine){.file = "b.h", .line = 7, .delta = 9000, .remark = "not in the checkout"});
    VEC_PUSH(scope, finding->lines, (ChangedLine){.file = "a.c", .base_line = 4, .delta = -8000});
    VEC_PUSH(scope, finding->lines, (ChangedLine){.file = "a.c", .line = 5, .delta = 2});
    Origin *origin = NEW(scope, Origin, 1);
    *origin = (Origin){"main", "app::Table::draw_row", 3, {.file = "main.c", .line = 40}};
    finding->origin = origin;
    return result;
}

START_TEST(calls_and_lines_stand_under_their_finding)
{
    const char *text = written(with_a_line(), "text");
    ck_assert(string_starts(text, "SLOWER by 818,000 instructions, +9.30%. The raw change is"));
    assert_has(text, "+818,000  Table::draw_row, was Table::render");
    assert_has(text, "+755,000 in sscanf: 500 more calls\n");
    assert_has(text, " +63,000 in its own code: more per call\n");
    assert_has(text, "  by calls at main.c:40\n");
    assert_has(text, " +63,000 at line 18  k |= `x`;\\x1b\n");
    assert_has(text, "+9,000 at b.h:7: not in the checkout\n");
    assert_has(text, "-8,000 at line 4: only in the base\n");
    assert_has(text, "+2 at 1 more line\n");
    const char *markdown = written(with_a_line(), "markdown");
    assert_has(markdown, "| +818,000 | +755,000 in `sscanf`: 500 more calls<br>");
    assert_has(markdown, "+63,000 at line 18 `` k \\|= `x`;\\x1b `` |\n");
    assert_has(written(with_a_line(), "json"),
               "\"origin\":{\"caller\":\"main\",\"callee\":\"app::Table::draw_row\",\"calls\":3,");
}
END_TEST

START_TEST(a_crumb_is_folded_and_counted)
{
    Result *result = result_new("Ir", 1000000);
    add_finding(result, "parse", 10000);
    add_finding(result, "kept", 100);
    add_finding(result, "wake", 99);
    add_finding(result, "nap", -50);
    Topics topics = topics_in(result, false);
    ck_assert_int_eq(topics.lists[TOPIC_SLOWER].all.amount, 10199);
    ck_assert_int_eq(topics.lists[TOPIC_SLOWER].shown.count, 2);
    ck_assert_int_eq(topics.lists[TOPIC_SLOWER].rest.amount, 99);
    ck_assert_int_eq(topics.lists[TOPIC_FASTER].rest.count, 1);
    ck_assert_int_eq(topics_in(result, true).lists[TOPIC_SLOWER].rest.count, 0);
    assert_has(written(result, "text"), "+99  1 more\n");
    assert_has(written(result, "markdown"), "1 function not shown, none above 99.");
    assert_lacks(written(result, "markdown"), "wake");
}
END_TEST

START_TEST(a_comment_has_no_fold_with_nothing_in_it)
{
    Result *result = result_new("Ir", 1000000);
    add_finding(result, "parse", 400000);
    Finding *emit = add_finding(result, "emit", -100);
    assert_has(written(result, "markdown"), "| `emit` | -100 |");
    emit->real = -99;
    cluster_singly(result);
    assert_has(written(result, "markdown"), "\nWhat got faster: -99; 1 function\n");
    assert_lacks(written(result, "markdown"), "<details>");
}
END_TEST

static const char *const formats_for_people[] = {"text", "markdown", "html"};

START_TEST(a_renamed_function_counts_as_moved_only_what_moved)
{
    Result *result = result_new("Ir", 1000000);
    VEC_PUSH(scope, result->entries,
             (Entry){LABEL_RENAMED, "scan", "seek", "scan", "seek", "a.c", .renamed = 290000,
                     .moved = 39000, .match = MATCH_INLINING, .reason = "", .note = "from push"});
    const char *text = written(result, formats_for_people[_i]);
    assert_has(text, "251,000 changed name only");
    assert_has(text, "39,000 moved between callers and callees");
    assert_has(text, "from push");
    assert_lacks(text, "290,000");
}
END_TEST

START_TEST(the_rows_of_moved_work_add_up_to_their_heading)
{
    Result *result = result_new("Ir", 1000000);
    for (int64_t i = 1; i <= 9; i++) {
        const char *name = string_format(scope, "f%s", COUNT(i));
        VEC_PUSH(scope, result->entries,
                 (Entry){LABEL_RENAMED, name, .key = name, .file = "a.c", .renamed = 100 * i,
                         .moved = 100 * i, .match = MATCH_INLINING, .reason = "", .note = ""});
    }
    Document *document = document_new(scope, room_new(MEDIUM_PAGE, false));
    report_results(document, &(Results){(const Result *[]){result}, 1, 1});
    const Block *section = document->top->first;
    while (section->kind != BLOCK_SECTION)
        section = section->next;
    int64_t sum = 0;
    for (const Block *row = section->first; row; row = row->next)
        sum += row->amount.value;
    ck_assert_int_eq(section->last->kind, BLOCK_FOLD);
    ck_assert_int_eq(sum, 4500);
    assert_has(phrase_text(scope, section->note), "4,500 moved");
}
END_TEST

START_TEST(a_comment_fits_though_every_scenario_failed)
{
    Results results = {0};
    for (int i = 0; i < 800; i++) {
        Result *result = result_new("Ir", 1000);
        result->id = string_format(scope, "%d%090d", i, 0);
        add_finding(result, "work", 500);
        VEC_PUSH(scope, results, result);
    }
    Text out = {.scope = scope};
    render_results(&out, &results, format_named(scope, "markdown"), &(Style){0}, (Drain){0});
    ck_assert_uint_le(out.length, 65536);
    ck_assert_uint_gt(out.length, 50000);
    assert_has(text_string(&out), " more not shown.");
    assert_has(text_string(&out), "| `work` | +500 |  | 800 |");
}
END_TEST

START_TEST(the_cause_of_a_rise_is_shown_however_small)
{
    Result *result = result_new("Ir", 1000000);
    result->id = "s";
    add_finding(result, "sped", -90000);
    add_finding(result, "slowed", 20);
    result->totals.unlisted = 95000;
    assert_has(written(result, "text"), "most of all in slowed +20");
    assert_has(written(result, "markdown"), "| `slowed` |\n");
    result->id = NULL;
    assert_has(written(result, "text"), "+20  slowed");
    assert_has(written(result, "json"), "\"cause\":\"slowed\"");
    result->totals.unlisted = 0;
    assert_has(written(result, "json"), "\"cause\":\"sped\"");
}
END_TEST

START_TEST(a_large_scenario_does_not_crowd_out_the_cause_of_a_small_one)
{
    Result *large = result_new("Ir", 1000000);
    Result *small = result_new("Ir", 1000);
    add_finding(large, "first", 9000);
    add_finding(large, "second", 8000);
    add_finding(small, "third", 50);
    Room room = {MEDIUM_COMMENT, .most_rows = 2};
    Topics topics = topics_of(scope, &(Results){(const Result *[]){large, small}, 2, 2}, 0, &room);
    const TopicList *slower = &topics.lists[TOPIC_SLOWER];
    ck_assert_int_eq(slower->shown.count, 2);
    ck_assert_str_eq(slower->shown.items[1].title, "third");
    ck_assert_int_eq(slower->rest.amount, 8000);
}
END_TEST

START_TEST(a_change_is_negligible_under_a_ten_thousandth)
{
    Result *result = result_new("Ir", 1000000);
    add_finding(result, "f", 99);
    assert_has(verdict_sentence(scope, result), "NEGLIGIBLE CHANGE: slower by 99 instructions");
    assert_has(written(result, "markdown"), "counts: negligible");
    result->gate.is_on = true;
    VEC_PUSH(scope, result->gate.reasons, "over");
    assert_has(verdict_sentence(scope, result), "SLOWER by 99");

    result = result_new("Ir", 1000000);
    add_finding(result, "f", 100);
    ck_assert_int_eq(verdict_of(result), VERDICT_SLOWER);
    add_finding(result, "g", -99);
    assert_has(verdict_sentence(scope, result), "NEGLIGIBLE NET CHANGE");
    result->base_total = (MaybeCount){0};
    ck_assert_int_eq(verdict_of(result), VERDICT_SLOWER);
}
END_TEST

static const struct {
    const char *format;
    const char *traced, *presumed, *runs;
} graded[] = {
    {"text", "+2,139  relocations, traced", "+2,113  of which -26 is presumed",
     "NO CLEAR CHANGE: between -3.00% and +4.10%, from 6 runs of the base and 5 of the candidate."},
    {"markdown", "traced, 1 function | +2,139 |", "presumed, 1 function | -26 |",
     "More runs are needed."},
    {"json", "\"amount\":2139,\"grade\":\"traced\"", "\"presumed\":-26",
     "\"runs\":{\"base\":6,\"candidate\":5,\"resolution\":41000,\"needs_more\":true,"
     "\"low\":-30000,\"high\":41000,"},
    {"csv", ",traced,0,Ir,", ",presumed,-26,Ir,", ",6,5,41000,true,-30000,41000,\n"},
    {"annotate", "noise:relocations, traced [loader]", "noise:relocations, presumed [loader]",
     "6 and 5 runs, between -3.00% and +4.10%; more runs are needed"},
};

START_TEST(every_format_gives_the_grade_and_the_runs)
{
    Result *result = result_new("Ir", 1000000);
    add_noise(result, GRADE_TRACED, 2139);
    add_noise(result, GRADE_PRESUMED, -26);
    result->runs = (RunsSummary){{6, 5}, true, .change = {-30000, 41000, 0}};
    const char *text = written(result, graded[_i].format);
    assert_has(text, graded[_i].traced);
    assert_has(text, graded[_i].presumed);
    assert_has(text, graded[_i].runs);
}
END_TEST

START_TEST(without_a_gate_more_runs_are_needed_above_a_quarter_percent)
{
    Result *result = result_new("Ir", 1000000);
    result->runs = (RunsSummary){{6, 6}, true, .change = {-2500, 2500, 0}};
    ck_assert(!result_needs_runs(result));
    result->runs.change.high++;
    ck_assert(result_needs_runs(result));
    result->gate.is_on = true;
    ck_assert(!result_needs_runs(result));
}
END_TEST

START_TEST(a_scenario_shows_its_drift_its_runs_and_its_old_name)
{
    Result *result = result_new("Ir", 1000);
    result->id = "now";
    result->base_id = "then";
    result->drift = count_known(1234);
    result->runs = (RunsSummary){{3, 4}, true, .change = {-90, 90, 0}};
    add_noise(result, GRADE_MEASURED, 5);
    assert_has(written(result, "text"), "now  was then; drift +1,234; 3 and 4 runs");
    assert_has(written(result, "markdown"), "| `now`, was `then` | 0, drift +1,234 |");
    assert_has(written(result, "markdown"), "**More runs are needed** for 1 of them.");
    assert_has(written(result, "csv"), ",measured,0,Ir,then,1234,3,4,90,true,-90,90,\n");
    assert_has(written(result, "json"), "\"base_id\":\"then\"");
}
END_TEST

START_TEST(events_stand_side_by_side_and_the_worst_decides)
{
    Result first[] = {*result_new("Ir", 100000), *result_new("D1mr", 1000)};
    Result *second = &first[1];
    first->later_events = 1;
    add_finding(first, "parse", -4000);
    add_finding(first, "nap", -3);
    add_finding(second, "scan", 700);
    add_finding(second, "parse", 2);
    add_noise(second, GRADE_PRESUMED, 1);
    ck_assert_int_eq(verdict_of(first), VERDICT_SLOWER);
    Document *document = document_new(scope, room_new(MEDIUM_TERMINAL, false));
    report_results(document, &(Results){(const Result *[]){first}, 1, 1});
    const Block *table = document->top->first;
    while (table->kind != BLOCK_TABLE)
        table = table->next;
    for (size_t column = 1; column <= 2; column++) {
        int64_t sum = 0;
        for (const Block *row = table->first; row != table->last; row = row->next)
            sum += row->cells.items[column].value.value;
        ck_assert_int_eq(sum, (column == 1 ? first : second)->totals.delta);
    }
    assert_has(written(first, "text"),
               "      Ir  D1mr\n  -4,000    +2  parse\n       0  +700  scan\n");
    assert_has(written(first, "text"), "In D1mr:");
    assert_has(written(first, "markdown"), "| `parse` | -4,000 | +2 |\n| `scan` | 0 | +700 |");
    assert_has(written(first, "annotate"), "Events shown:     D1mr");
    assert_has(written(first, "csv"), ",presumed,1,D1mr,");
    first->id = second->id = "s";
    assert_has(written(first, "markdown"),
               "| `s` | -4.00% (-4,003) | **+70.20%** (+702) |  | +703 `D1mr` | `scan` |");
}
END_TEST

static const char *const lookalikes[][4] = {
    {"lib::Reader<lib::Utf8<char>, lib::PoolAllocator<lib::CrtAllocator>, lib::Strict>::parse(char "
     "const*)",
     "lib::Reader<lib::Utf8<char>, lib::PoolAllocator<lib::CrtAllocator>, "
     "lib::Lenient>::parse(char const*)",
     "Reader<...Strict...>::parse", "Reader<...Lenient...>::parse"},
    {"char* lib::detail::fill<char*>(char*, unsigned long, lib::detail::padding_specification "
     "const&)",
     "wide* lib::detail::fill<wide*>(wide*, unsigned long, lib::detail::padding_specification "
     "const&)",
     "detail::fill<...char...>", "detail::fill<...wide...>"},
    {"a::Tree::walk", "b::Tree::walk", "a::Tree::walk", "b::Tree::walk"},
    {"helper", "helper", "helper (a.c)", "helper (b.c)"},
};

START_TEST(a_title_keeps_what_tells_functions_apart)
{
    const char *const *names = lookalikes[_i];
    Finding a = {.name = names[0], .key = names[0], .file = "a.c"};
    Finding b = {.name = names[1], .key = names[1], .file = "b.c"};
    const char **titles = titles_of_findings(scope, (const Finding *[]){&a, &b, &a}, 3);
    ck_assert_str_eq(titles[0], names[2]);
    ck_assert_str_eq(titles[1], names[3]);
    ck_assert_str_eq(titles[2], names[2]);
}
END_TEST

static const char *const sentences[][2] = {
    {"up 0.5% (-1,200): the same calls.", "up 0.5% (-1,200): the same calls."},
    {"in <A as B>::f, a_b", "in `<A as B>::f`, `a_b`"},
    {"@team #1 GH-1 :tada: www.a.com abcdef12",
     "`@team` `#1` `GH-1` `:tada`: `www.a.com` `abcdef12`"},
    {"1. a", "`1.` a"},
    {"- a|b", "`-` `a\\|b`"},
};

START_TEST(only_plain_words_stay_outside_code_spans)
{
    const Format *markdown = format_named(scope, "markdown");
    Document *document = format_new_document(scope, markdown, &(Style){0});
    Block *table = block_add(document->top, BLOCK_TABLE, TONE_PLAIN);
    row_add_text(block_add(table, BLOCK_ROW, TONE_PLAIN), phrase_of(scope, "%s", sentences[_i][0]));
    Text out = {.scope = scope};
    markdown->write_document(&out, document, &(Style){0});
    assert_has(text_string(&out), string_format(scope, "\n| %s |\n", sentences[_i][1]));
}
END_TEST

TESTS_OF("writers")
{
    tcase_add_test(tests, calls_and_lines_stand_under_their_finding);
    tcase_add_test(tests, a_crumb_is_folded_and_counted);
    tcase_add_test(tests, a_comment_has_no_fold_with_nothing_in_it);
    ADD_LOOP(tests, a_renamed_function_counts_as_moved_only_what_moved, formats_for_people);
    tcase_add_test(tests, the_rows_of_moved_work_add_up_to_their_heading);
    tcase_add_test(tests, a_comment_fits_though_every_scenario_failed);
    tcase_add_test(tests, the_cause_of_a_rise_is_shown_however_small);
    tcase_add_test(tests, a_large_scenario_does_not_crowd_out_the_cause_of_a_small_one);
    tcase_add_test(tests, a_change_is_negligible_under_a_ten_thousandth);
    ADD_LOOP(tests, every_format_gives_the_grade_and_the_runs, graded);
    tcase_add_test(tests, without_a_gate_more_runs_are_needed_above_a_quarter_percent);
    tcase_add_test(tests, a_scenario_shows_its_drift_its_runs_and_its_old_name);
    tcase_add_test(tests, events_stand_side_by_side_and_the_worst_decides);
    ADD_LOOP(tests, a_title_keeps_what_tells_functions_apart, lookalikes);
    ADD_LOOP(tests, only_plain_words_stay_outside_code_spans, sentences);
}
