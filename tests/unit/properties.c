/* Seeded random programs, with renames, inlining, noise and cycles, in every input form; and
 * seeded random regexes. */
#include <stdlib.h>

#include "base/table.h"
#include "rules/pattern.h"
#include "support.h"

enum { SEEDS = 40, FUNCTIONS = 28, CALLS = 3 };
typedef enum { FORM_GRAPH, FORM_FLAT, FORM_TABLE, FORM_DIFF, FORMS } Form;

typedef struct {
    const char *name[SIDES]; /* NULL where it does not run. */
    int64_t cost[SIDES];
    size_t callees[CALLS];
    int64_t calls[CALLS][SIDES];
} Routine;

static size_t draw(uint64_t *state, size_t below)
{
    return (*state = hash_mix(*state, 1)) % below;
}

static const char *name_of(size_t number, const char *module)
{
    static const char *const library[] = {
        "app::work",   "pthread_getattr_np", "__vfscanf_internal", "malloc",
        "_int_malloc", "_dl_start",          "do_lookup_x",        "memcmp"};
    if (number < LENGTH_OF(library))
        return library[number];
    if (number % 4 == 0)
        return string_format(scope, "%s_step%zu", module, number);
    return number % 4 == 1
               ? string_format(scope, "0x%zx", number * 16 + strlen(module))
               : string_format(scope, "app::%s::T%zu::%s", module, number % 3,
                               number % 5 ? string_format(scope, "f%zu", number) : "new");
}

static Routine *program_of(uint64_t seed)
{
    Routine *program = NEW(scope, Routine, FUNCTIONS);
    for (size_t i = 0; i < FUNCTIONS; i++) {
        Routine *routine = &program[i];
        size_t fate = i < 8 ? draw(&seed, 2) : draw(&seed, 8);
        routine->cost[BASE] = i ? 100 + (int64_t)draw(&seed, 9000) : 500000;
        routine->cost[CANDIDATE] =
            routine->cost[BASE] + (i && fate % 2 ? (int64_t)draw(&seed, 190) - 95 : 0);
        routine->name[BASE] = fate == 6 ? NULL : name_of(i, "old");
        routine->name[CANDIDATE] =
            fate == 7 ? NULL : name_of(i, fate >= 2 && fate < 6 ? "fresh" : "old");
        for (size_t j = 0; j < CALLS; j++) {
            routine->callees[j] = 1 + draw(&seed, FUNCTIONS - 1);
            routine->calls[j][BASE] = (int64_t)draw(&seed, 20);
            routine->calls[j][CANDIDATE] = routine->calls[j][BASE] + (draw(&seed, 8) == 0);
        }
    }
    return program;
}

static const char *sketch_side(const Routine *program, Side side, bool has_graph, int sign,
                               size_t stride)
{
    Text text = {.scope = scope};
    for (size_t step = 0; step < FUNCTIONS; step++) {
        const Routine *routine = &program[step * stride % FUNCTIONS];
        if (!routine->name[side])
            continue;
        text_addf(&text, "%lld %s;", (long long)routine->cost[side] * sign, routine->name[side]);
        for (size_t j = 0; has_graph && j < CALLS; j++) {
            const Routine *callee = &program[routine->callees[j]];
            if (callee->name[side] && routine->calls[j][side])
                text_addf(&text, "%lld*%lld>%s;", (long long)routine->calls[j][side],
                          (long long)(callee->cost[side] * routine->calls[j][side] / 20),
                          callee->name[side]);
        }
    }
    return text.data;
}

/* The stride, which is coprime to FUNCTIONS, sets the order of the rows. */
static const Result *sift_program(const Routine *program, Form form, Side first, size_t stride)
{
    const char *base =
        sketch_side(program, first, form == FORM_GRAPH, form == FORM_DIFF ? -1 : 1, stride);
    const char *candidate = sketch_side(program, side_other(first), form == FORM_GRAPH, 1, stride);
    if (form == FORM_DIFF)
        return sift(diff(string_format(scope, "%s%s", base, candidate)), NULL);
    return form == FORM_TABLE ? sift(table(base, 50), table(candidate, 50)) : SIFT(base, candidate);
}

/* Each entry's amounts and rows, in no order. */
static const char *verdicts_of(const Result *result, int sign)
{
    Strings lines = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        Strings rows = {0};
        for (size_t j = 0; j < entry->rows.count; j++)
            VEC_PUSH(scope, rows,
                     string_format(scope, "%s %s", entry->rows.items[j].function,
                                   SIGNED(sign * entry->rows.items[j].delta)));
        VEC_SORT(rows, string_order);
        VEC_PUSH(scope, lines,
                 string_format(scope, "%s real %s noise %s", strings_join(scope, &rows, ", "),
                               SIGNED(sign * entry->real), SIGNED(sign * entry->noise)));
    }
    VEC_SORT(lines, string_order);
    return strings_join(scope, &lines, "\n");
}

START_TEST(the_books_balance_in_any_row_order)
{
    const Routine *program = program_of((uint64_t)_i);
    for (Form form = 0; form < FORMS; form++) {
        const Result *plain = sift_program(program, form, BASE, 1);
        const Result *shuffled = sift_program(program, form, BASE, 11);
        ck_assert(string_equal(verdicts_of(plain, 1), verdicts_of(shuffled, 1)));
        for (size_t i = 0; i < plain->entries.count; i++)
            ck_assert_str_eq(plain->entries.items[i].reason, shuffled->entries.items[i].reason);
    }
}
END_TEST

START_TEST(swapping_the_sides_mirrors_the_result)
{
    const Routine *program = program_of((uint64_t)_i);
    for (Form form = 0; form < FORMS; form++)
        ck_assert_msg(string_equal(verdicts_of(sift_program(program, form, BASE, 1), 1),
                                   verdicts_of(sift_program(program, form, CANDIDATE, 1), -1)),
                      "form %d", form);
}
END_TEST

START_TEST(cost_added_to_the_program_is_real)
{
    uint64_t seed = (uint64_t)_i;
    Routine *program = program_of(seed);
    int64_t added = 1 + (int64_t)draw(&seed, 50000);
    presume = "1500"; /* A share of the total would grow with what is added. */
    for (Form form = 0; form < FORMS; form++) {
        const Result *before = sift_program(program, form, BASE, 1);
        program[0].cost[CANDIDATE] += added;
        const Result *after = sift_program(program, form, BASE, 1);
        program[0].cost[CANDIDATE] -= added;
        ck_assert(noise_of(after, "app::work") == 0 &&
                  result_judged(after) - result_judged(before) == added);
        ck_assert(form == FORM_GRAPH || real_of(after, "app::work") == added);
    }
}
END_TEST

static const char *random_text(uint64_t *seed, const char *const *pieces, size_t count)
{
    Text text = {.scope = scope};
    for (size_t left = 1 + draw(seed, 5); left; left--)
        text_add(&text, pieces[draw(seed, count)]);
    return text.data;
}

/* A regex inside a group has no literal to screen names by, so there PCRE2 alone decides. */
START_TEST(screening_by_literals_changes_no_match)
{
    static const char *const syntax[] = {"a",
                                         "a",
                                         "b",
                                         "b",
                                         "\\(",
                                         "\\)",
                                         "\\[",
                                         "\\|",
                                         "\\\\",
                                         "\\w",
                                         ".",
                                         "^",
                                         "$",
                                         "?",
                                         "*",
                                         "+",
                                         "{0,2}",
                                         "|",
                                         "[(a]",
                                         "[^)]",
                                         "[])]",
                                         "(a|b)",
                                         "(\\()",
                                         "(?:\\)|b)",
                                         "(?!a)",
                                         "]",
                                         "}",
                                         "[b]",
                                         "(?<=a)",
                                         "(?:a?b|\\[)",
                                         "(?:(?:a|)b*)",
                                         "(?=b)"};
    static const char *const letters[] = {"a", "a", "b", "(", ")", "[", "]", "|", "\\"};
    uint64_t seed = (uint64_t)_i;
    Matcher *matcher = matcher_new(scope);
    for (size_t i = 0; i < 100; i++) {
        Pattern screened = {.text = string_format(scope, "%s%s", i % 2 ? "^" : "",
                                                  random_text(&seed, syntax, LENGTH_OF(syntax)))};
        Pattern plain = {.text = string_format(scope, "(?:%s)", screened.text)};
        pattern_make_regex(scope, &screened);
        pattern_make_regex(scope, &plain);
        Sketch required = pattern_sketch(&screened);
        for (size_t j = 0; j < 100 && !pattern_problem(scope, &screened); j++) {
            const char *name = random_text(&seed, letters, LENGTH_OF(letters));
            Sketch sketch = sketch_of(name);
            if ((sketch_allows(&required, &sketch) && pattern_matches(matcher, &screened, name)) !=
                pattern_matches(matcher, &plain, name))
                ck_abort_msg("%s on %s", screened.text, name);
            const char *replaced = pattern_replace(matcher, &screened, name, "x");
            if (replaced && !string_equal(replaced, pattern_replace(matcher, &plain, name, "x")))
                ck_abort_msg("replacing %s in %s", screened.text, name);
        }
    }
}
END_TEST

TESTS_OF("properties")
{
    tcase_add_loop_test(tests, screening_by_literals_changes_no_match, 0, SEEDS);
    tcase_add_loop_test(tests, the_books_balance_in_any_row_order, 0, SEEDS);
    tcase_add_loop_test(tests, swapping_the_sides_mirrors_the_result, 0, SEEDS);
    tcase_add_loop_test(tests, cost_added_to_the_program_is_real, 0, SEEDS);
}
