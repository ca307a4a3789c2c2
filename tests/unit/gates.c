/* Gates and thresholds, on results that are made here. */
#include "gate/gate.h"
#include "support.h"

static Limit limit(const char *text)
{
    Limit parsed = {0};
    ck_assert(limit_parse(text, &parsed));
    return parsed;
}

static Result one_entry(int64_t real, int64_t noise, int64_t unlisted)
{
    Result result = {
        .event = "Ir",
        .base_total = count_known(10000),
        .totals = {
            .delta = real + noise + unlisted, .real = real, .noise = noise, .unlisted = unlisted}};
    VEC_PUSH(scope, result.entries,
             (Entry){.name = "f", .key = "f", .delta = real + noise, .real = real, .noise = noise});
    VEC_PUSH(scope, result.findings, (Finding){.name = "f", .key = "f", .real = real, .own = real});
    cluster_singly(&result);
    return result;
}

static bool fails(Gates gates, Result result)
{
    gates_judge(scope, &gates, &(Strings){0}, &result);
    return result_failed_gate(&result);
}

START_TEST(a_limit_is_the_most_that_passes)
{
    const Gates rises[] = {{.above = limit("1%")}, {.entry_above = limit("100")}};
    for (size_t i = 0; i < LENGTH_OF(rises); i++) {
        ck_assert(!fails(rises[i], one_entry(100, 0, 0)));
        ck_assert(fails(rises[i], one_entry(101, 0, 0)));
        ck_assert(!fails(rises[i], one_entry(0, 0, 100)));
        ck_assert(fails(rises[i], one_entry(0, 0, 101)));
    }
    ck_assert(!fails((Gates){.below = limit("100")}, one_entry(-100, 0, 0)));
    ck_assert(fails((Gates){.below = limit("100")}, one_entry(-101, 0, 0)));
}
END_TEST

START_TEST(noise_neither_fails_a_gate_nor_masks_a_rise)
{
    const Gates rises[] = {{.above = limit("100")}, {.entry_above = limit("100")}};
    for (size_t i = 0; i < LENGTH_OF(rises); i++) {
        ck_assert(!fails(rises[i], one_entry(5, 900, 0)));
        ck_assert(fails(rises[i], one_entry(500, -900, 0)));
    }
}
END_TEST

START_TEST(what_was_not_judged_fails)
{
    Result missing = {.status = STATUS_MISSING};
    ck_assert(fails((Gates){.above = limit("1")}, missing));
    ck_assert(!fails((Gates){.above = limit("1"), .allows_missing = true}, missing));
    Result suspect = one_entry(0, 0, 0);
    VEC_PUSH(scope, suspect.suspicions, "it aborted");
    ck_assert(fails((Gates){.above = limit("1")}, suspect));
}
END_TEST

static Thresholds *thresholds_of(const char *text)
{
    Thresholds *thresholds = thresholds_new(scope);
    thresholds_read(thresholds, source_from_memory(scope, "limits", text, strlen(text)));
    return thresholds;
}

static int64_t limit_for(Thresholds *thresholds, const char *scenario, const char *event)
{
    const Limit *found = thresholds_find(thresholds, &(Strings){&scenario, 1, 1}, event);
    return found && found->is_set ? limit_of(*found, 1000) : -1;
}

/* Each gives its scenario a limit of 10. The last five have names that look like syntax. */
static const char *const typed[][2] = {
    {"slow 10 # was 5000", "slow"},
    {"slow 10 // note", "slow"},
    {"\"slow\" 10", "slow"},
    {"'a # b': \"1%\"", "a # b"},
    {"slow = 10", "slow"},
    {"slow=10", "slow"},
    {"slow: 10,", "slow"},
    {"slow,10", "slow"},
    {"sl* 1 %", "slow"},
    {"slow\xc2\xa0"
     "10",
     "slow"},
    {"two words 10", "two words"},
    {"case #1 10", "case #1"},
    {"\"quoted\" name 10", "\"quoted\" name"},
    {"size 4 10 # of four", "size 4"},
    {"- 10", "-"},
};

START_TEST(a_threshold_is_read_as_typed)
{
    Thresholds *thresholds = thresholds_of(string_format(scope, "* 5%%\n%s\n", typed[_i][0]));
    ck_assert_int_eq(limit_for(thresholds, typed[_i][1], "Ir"), 10);
    ck_assert_int_eq(limit_for(thresholds, "other", "Ir"), 50);
    ck_assert_int_eq(thresholds_unused(scope, thresholds).count, 0);
}
END_TEST

static void read_thresholds(Scope *inner, void *line)
{
    thresholds_read(thresholds_new(inner), source_from_memory(inner, "limits", line, strlen(line)));
}

static const char *const unreadable[] = {"slow 0,5%",      "slow",    "10",
                                         "slow 10 event=", "slow -1", "slow 1 000"};

START_TEST(a_doubtful_threshold_is_refused)
{
    ck_assert(!scope_try(scope, read_thresholds, (void *)unreadable[_i]));
    assert_has(scope_error(scope), "limits:1: cannot read");
}
END_TEST

START_TEST(a_threshold_can_name_an_event)
{
    Thresholds *thresholds =
        thresholds_of("* 1\n* 2 event=D1mr\na 3 event=Ir+10*D1mr\nb 4\nb* 5\nc 6");
    ck_assert_int_eq(limit_for(thresholds, "a", "Ir"), 1);
    ck_assert_int_eq(limit_for(thresholds, "a", "D1mr"), 2);
    ck_assert_int_eq(limit_for(thresholds, "a", "Ir + 10 * D1mr"), 3);
    ck_assert_int_eq(limit_for(thresholds, "b", "D1mr"), 5);
    Strings unused = thresholds_unused(scope, thresholds);
    ck_assert_int_eq(unused.count, 2);
    assert_has(unused.items[0], "limits:4: 'b 4' sets no limit");
    assert_has(unused.items[1], "limits:6: 'c 6' matches nothing");
}
END_TEST

START_TEST(a_scenario_needs_a_limit_or_a_waiver)
{
    Result calm = one_entry(0, 0, 0);
    ck_assert(!fails((Gates){.thresholds = thresholds_of("* 1")}, calm));
    ck_assert(fails((Gates){.thresholds = thresholds_of("other 1")}, calm));
    ck_assert(fails((Gates){.thresholds = thresholds_of("* 1 event=D1mr")}, calm));
    ck_assert(!fails((Gates){.above = limit("1"), .thresholds = thresholds_of("other 1")}, calm));

    Result panics = one_entry(900, 0, 0);
    VEC_PUSH(scope, panics.suspicions, "it panicked");
    ck_assert(!fails((Gates){.above = limit("1"), .thresholds = thresholds_of("* none")}, panics));
    Result missing = {.status = STATUS_MISSING};
    ck_assert(!fails((Gates){.thresholds = thresholds_of("* none")}, missing));
    ck_assert(fails((Gates){.thresholds = thresholds_of("* 1\n* none event=D1mr")}, missing));
}
END_TEST

TESTS_OF("gates")
{
    tcase_add_test(tests, a_limit_is_the_most_that_passes);
    tcase_add_test(tests, noise_neither_fails_a_gate_nor_masks_a_rise);
    tcase_add_test(tests, what_was_not_judged_fails);
    ADD_LOOP(tests, a_threshold_is_read_as_typed, typed);
    ADD_LOOP(tests, a_doubtful_threshold_is_refused, unreadable);
    tcase_add_test(tests, a_threshold_can_name_an_event);
    tcase_add_test(tests, a_scenario_needs_a_limit_or_a_waiver);
}
