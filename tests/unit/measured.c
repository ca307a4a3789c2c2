/* Several runs a side: the statistics, the verdicts, and a simulation of noisy programs. */
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../books.h"
#include "compare/comparison.h"
#include "noise/runs/interval.h"
#include "support.h"

enum { MOST_RUNS = 24 };

static const char *run_file(Side side, size_t run, const char *text)
{
    static int files[SIDES][MOST_RUNS];
    int *file = &files[side][run];
    *file = *file ? *file : memfd_create("run", 0);
    ck_assert(ftruncate(*file, 0) == 0 && pwrite(*file, text, strlen(text), 0) > 0);
    return string_format(scope, "/proc/self/fd/%d", *file);
}

static Gates gates;

static const Result *sift_texts(const Strings texts[SIDES])
{
    RuleSet *rules = ruleset_new(scope_child(scope));
    ruleset_add_text(rules, "extra.rules", extra_rules);
    ck_assert_msg(!rules->problems.count, "%s",
                  rules->problems.count ? rules->problems.items[0].message : "");
    ruleset_seal(rules);
    Request request = {.id = "input"};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t run = 0; run < texts[side].count; run++) {
            Strings paths = {0};
            VEC_PUSH(scope, paths, run_file(side, run, texts[side].items[run]));
            VEC_PUSH(scope, request.runs[side], paths);
        }
    }
    const Result *result = comparison_try(
        scope, (Comparison){&(Settings){rules, .infers = infers, .jobs = 1, .gates = gates},
                            .request = &request});
    ck_assert_msg(!result->error, "%s", result->error);
    ck_assert_msg(!books_fault(result), "%s", books_fault(result));
    Interval change = result_interval(result);
    ck_assert(change.low <= result_judged(result) && result_judged(result) <= change.high);
    return result;
}

/* Run N of a sketch has the Nth number of each "{A,B,C}" in it. NULL if there is none. */
static const char *sketch_of_run(const char *sketch, size_t run)
{
    Text text = {.scope = scope};
    for (const char *open; (open = strchr(sketch, '{')); sketch = strchr(open, '}') + 1) {
        const char *at = open + 1;
        for (size_t i = 0; i < run; i++) {
            at += strcspn(at, ",}");
            if (*at++ == '}')
                return NULL;
        }
        text_addf(&text, "%.*s%.*s", (int)(open - sketch), sketch, (int)strcspn(at, ",}"), at);
    }
    text_add(&text, sketch);
    return text.data;
}

/* Also checks that swapping the sides mirrors the result. */
static const Result *sift_runs(const char *base, const char *candidate)
{
    Strings texts[SIDES] = {0};
    for (Side side = BASE; side < SIDES; side++)
        for (const char *run;
             (run = sketch_of_run(side == BASE ? base : candidate, texts[side].count));)
            VEC_PUSH(scope, texts[side], profile(run));
    const Result *result = sift_texts(texts);
    const Result *mirror = sift_texts((Strings[]){texts[CANDIDATE], texts[BASE]});
    ck_assert_int_eq(mirror->totals.real, -result->totals.real);
    ck_assert_int_eq(result_interval(mirror).low, -result_interval(result).high);
    ck_assert_int_eq(result_interval(mirror).high, -result_interval(result).low);
    return result;
}

#define LOUD "{90000,110000,100000,95000,105000,101000}"
#define LOUD_AGAIN "{104000,88000,92000,99000,107000,93000}"
#define SIX(cost) "{" #cost "," #cost "," #cost "," #cost "," #cost "," #cost "}"

/* Points from a table of Student's distribution. */
static const struct {
    double t;
    size_t freedom;
    double tail;
} tails[] = {{12.706, 1, 0.05},  {31.599, 2, 0.001}, {5.841, 3, 0.01},
             {4.587, 10, 0.001}, {2.201, 11, 0.05},  {3.373, 120, 0.001}};

START_TEST(students_tail_agrees_with_the_table)
{
    ck_assert_double_eq_tol(student_tail(tails[_i].t, tails[_i].freedom) / tails[_i].tail, 1,
                            0.003);
}
END_TEST

static const struct {
    const char *base, *candidate;
    int64_t real;
} verdicts[] = {
    /* The spread of one function says nothing of another. */
    {LOUD " f", LOUD_AGAIN " f", 0},
    {LOUD " f; 5000 g", LOUD_AGAIN " f; 5001 g", 1},
    {LOUD " f", "{144000,128000,132000,139000,147000,133000} f", 37000},
    {"{900,1100,1000} f; 70 g", "{1200,800,1050,1010} f; 90 g", 20},
    {"{1000} f; 70 g", "{1200,800,1050,1010} f; 90 g", 20},
    /* Only some runs call it. */
    {"{0,0,900,0,0,0} f; 5 g", "{0,800,0,900,0,900} f; 5 g", 0},
    {SIX(5) " g", "{0,800,0,0,0,900} f; 5 g", 0},
    {"{0,0,1000,0,1000,1000} f", "{9000,9100,9000,9200,9000,9300} f", 8600},
    /* Student's test alone would be sure of this, but one run is as cheap as the base's. */
    {"{10,10,10,10,10,10,10} f; {1,41,1,41,1,41,21} g",
     "{90,90,90,90,90,90,10} f; {41,1,41,1,41,1,21} g", 0},
    /* Alone, it puts the whole interval above 0, so it cannot be excused. */
    {"{10,10,10,10,10,10,10} f", "{90,90,90,90,90,90,10} f", 69},
    /* With many runs, a little overlap is no bar. */
    {"{10,11,12,10,11,12,10,11,12,10,11,12,10,11,20} f",
     "{20,21,22,20,21,22,20,21,22,20,21,22,20,21,30,22} f", 10},
    /* It grew a hundredfold, and its spread with it. */
    {"{1000,1010,990,1000,1020,980} f", "{50000,900000,200000,70000,400000,180000} f", 299000},
    /* Each run is dearer than that of the same layout. */
    {LOUD " f", "{90500,110510,100490,95500,105505,101495} f", 500},
    /* Steady lines of a noisy function: dearer, new, and moved down the file. */
    {LOUD "+4000 f", LOUD_AGAIN "+4600 f", 600},
    {LOUD "+4000 f", "700+" LOUD_AGAIN "+4000 f", 700},
    {"{90000,110000,100000,95000}+4000 f", "{104000,88000,92000,99000}+4600 f", 0},
    /* A line that held still by luck, beside a steady one of the same cost. */
    {LOUD "+4000+4000 f", LOUD_AGAIN "+4000+{4000,4000,4100,4000,3900,4000} f", 0},
    {LOUD "+4000+4000+4000 f", LOUD_AGAIN "+4000+{4000,4000,4100,4000,4000,4000} f", -4000},
    /* The same where the code changed, and where the lucky line grew as well. */
    {LOUD "+4000+4000 f", "30+" LOUD_AGAIN "+4000+{4000,4000,4100,4000,3900,4000} f", 30},
    {LOUD "+4000+900 f", LOUD_AGAIN "+{4100,4100,4160,4100,4100,4100}+950 f", 50},
    {LOUD "+4000+900 f", LOUD_AGAIN "+{4100,4100,4103,4100,4103,4100}+950 f", 151},
    {LOUD "+4000+{3900,4100,3900,4100,3900,4100} f",
     "30+" LOUD_AGAIN "+4000+{4000,4000,4100,4000,3900,4000} f", 30},
    /* Code of another length, or with other lines, is not matched by position. */
    {"1+2+3+4+5+6+7+8+9+4000+" LOUD " f", "1+2+3+4+5+6+7+8+9+20+4000+" LOUD_AGAIN " f", 20},
    {"5+4000+" LOUD "+0+0+7 f", "5+0+4000+0+" LOUD_AGAIN "+7 f", 0},
    /* Steady calls: 1% more of them, and one more of too few to price. */
    {"5 main; 1000*100000>f; " LOUD " f", "5 main; 1010*100000>f; " LOUD_AGAIN " f", 982},
    {"5 main; 10*100000>f; " LOUD " f", "5 main; 11*100000>f; " LOUD_AGAIN " f", 0},
    {"5 main; {1000,1002,1000,1000,1000,1000}*100000>f; " LOUD " f",
     "5 main; 1010*100000>f; " LOUD_AGAIN " f", 0},
    /* A steady cost per call, 100 and then 101, over a varying number of calls. */
    {"5 main; {900,1100,1000,1000}*9>f; {90000,110000,100000,100000} f",
     "5 main; {1200,800,1000,1000}*9>f; {121200,80800,101000,101000} f", 1000},
    /* A renamed function is judged as one. */
    {LOUD " old::parse_line", LOUD_AGAIN " new::parse_line", 0},
};

START_TEST(each_function_is_judged_by_its_own_spread)
{
    const Result *result = sift_runs(verdicts[_i].base, verdicts[_i].candidate);
    ck_assert_int_eq(result->totals.real, verdicts[_i].real);
    ck_assert_int_eq(result->totals.unlisted, 0);
    ck_assert_int_eq(result->totals.presumed, 0);
}
END_TEST

START_TEST(a_steady_change_shows_where_noise_cancels_it)
{
    const Result *result =
        sift_runs("{900,1100,1000,950,1050,1000}+400 f", "{1080,880,930,1030,980,980}+420 f");
    ck_assert_int_eq(real_of(result, "f"), 20);
    ck_assert_int_eq(noise_of(result, "f"), -20);
    const Entry *entry = entry_of(result, "f");
    ck_assert_int_eq(entry_main_excuse(entry)->grade, GRADE_MEASURED);
    assert_has(entry->reason, "differ by up to 200");
    assert_has(entry->reason, "held steady");
}
END_TEST

START_TEST(lines_are_no_evidence_if_one_side_has_none)
{
    Strings texts[SIDES] = {0};
    for (size_t run = 0; run < 6; run++) {
        VEC_PUSH(scope, texts[BASE], profile(sketch_of_run(LOUD "+4000 f", run)));
        VEC_PUSH(scope, texts[CANDIDATE],
                 string_format(scope, "events: Ir\nfl=???\nfn=f\n0 4000\n0 %s\n",
                               sketch_of_run(LOUD_AGAIN, run)));
    }
    ck_assert_int_eq(sift_texts(texts)->totals.real, 0);
}
END_TEST

START_TEST(a_noisy_function_that_was_inlined_is_still_noise)
{
    const Result *result =
        sift_runs("1000 main; 1*70>g; 50*100167>f; " LOUD " f; 70 g",
                  "{105000,92000,96000,103000,111000,100600} main; 1*90>g; 90 g");
    ck_assert(are_joined(result, "main", "f"));
    ck_assert_int_eq(result->totals.slower, 20);
    ck_assert_int_eq(result->totals.faster, 0);
    const Result *unmoved = sift_runs(LOUD " f", "{104000,91000,95000,102000,110000,99600} f");
    ck_assert_int_eq(result_resolution(result), result_resolution(unmoved));
}
END_TEST

START_TEST(noisy_work_that_moved_unpaired_is_no_clear_change)
{
    infers = false;
    const Result *result = sift_runs(LOUD " went", LOUD_AGAIN " came");
    ck_assert(real_of(result, "went") < -90000 && real_of(result, "came") > 90000);
    ck_assert_int_eq(result_direction(result), 0);
    result = sift_runs(LOUD " went", "{144000,128000,132000,139000,147000,133000} came");
    ck_assert_int_eq(result->totals.real, 37000);
    ck_assert_int_eq(result_direction(result), 1);
}
END_TEST

/* Student's t for 0.05% at each end is 31.599 at 2 degrees of freedom, 12.924 at 3, 8.610 at 4 and
 * 6.869 at 5. */
static const struct {
    const char *base, *candidate;
    int64_t low, high;
} intervals[] = {
    {SIX(70) " f", SIX(90) " f", 20, 20},
    /* Apart, the standard error is 81.65. */
    {"{900,1100,1000} f", "{1100,900,1000} f", -703, 703},
    {"{900,1100,1000} f", "{1150,950,1050} f", -653, 753},
    /* The same luck: the differences are 50 each, or 49, 51 and 50. */
    {"{900,1100,1000} f", "{950,1150,1050} f", 50, 50},
    {"{900,1100,1000} f", "{949,1151,1050} f", 32, 68},
    {"{900,1100} f", "{950,1150} f", 50, 50},
    /* Runs that have no partner add only their luck. */
    {"{900,1100,1000} f", "{900,1100,1000,1900,1700} f", 0, 0},
    {"{900,1100,1000} f", "{950,1150,1050,1900,1700} f", 50, 50},
    /* Pairs that held still by chance do not outweigh the runs that did not. */
    {"{10,10,10} f", "{20,20,20,10} f", -30, 46},
    /* Only one side varies, so only it gives degrees of freedom. */
    {SIX(1000) " f", "{2000,2000,2000,2000,2000,1000} f", -312, 1978},
    /* A lone run may be as far off as any of the others. */
    {"{1000} f", "{900,1100,1000} f", -3649, 3649},
    /* Functions that vary against each other leave an exact total. */
    {"{900,1100,1000} f; {1100,900,1000} g", "{700,1300,1300} f; {1307,707,707} g", 7, 7},
};

START_TEST(the_interval_is_the_narrower_of_paired_and_apart)
{
    Interval change = result_interval(sift_runs(intervals[_i].base, intervals[_i].candidate));
    ck_assert_int_eq(change.low, intervals[_i].low);
    ck_assert_int_eq(change.high, intervals[_i].high);
}
END_TEST

static Limit count_limit(int64_t count)
{
    return (Limit){count, .is_set = true};
}

static const struct {
    int64_t limit;
    GateVerdict verdict;
} ends[] = {{31, GATE_FAILED}, {32, GATE_UNDECIDED}, {67, GATE_UNDECIDED}, {68, GATE_PASSED}};

/* The change is between 32 and 68. */
START_TEST(each_gate_goes_by_the_ends_of_the_interval)
{
    const char *low = "{900,1100,1000} f";
    const char *high = "{949,1151,1050} f";
    Limit limit = count_limit(ends[_i].limit);
    const Gates all[] = {{.above = limit}, {.below = limit}, {.entry_above = limit}};
    for (size_t i = 0; i < LENGTH_OF(all); i++) {
        gates = all[i];
        const Result *result = gates.below.is_set ? sift_runs(high, low) : sift_runs(low, high);
        ck_assert_int_eq(result_gate_verdict(result), ends[_i].verdict);
        ck_assert_int_eq(result->runs.wanted > 3, ends[_i].verdict == GATE_UNDECIDED);
    }
}
END_TEST

START_TEST(a_function_with_equal_means_can_leave_the_entry_gate_undecided)
{
    gates.entry_above = count_limit(100);
    const Result *result =
        sift_runs("{900,1100,1000} f; {1100,900,1000} g", "{1100,900,1000} f; {900,1100,1000} g");
    ck_assert_int_eq(result_resolution(result), 0);
    ck_assert_int_eq(result_gate_verdict(result), GATE_UNDECIDED);
    assert_has(result->gate.doubts.items[0], "f may have risen by up to 703");
}
END_TEST

START_TEST(a_lower_error_rate_widens_the_interval)
{
    gates.error_rate = 0.0002; /* Student's t for 0.01% and 4 degrees of freedom is 13.034. */
    ck_assert_int_eq(result_resolution(sift_runs("{900,1100,1000} f", "{1100,900,1000} f")), 1064);
}
END_TEST

START_TEST(what_a_rule_excused_does_not_widen_the_interval)
{
    extra_rules = "format 1\nnoise mine\n function f\n kind random\n limit 9000\n";
    gates.above = count_limit(100);
    const Result *result = sift_runs(LOUD " f", LOUD_AGAIN " f");
    ck_assert_int_eq(result_resolution(result), 0);
    ck_assert_int_eq(result_gate_verdict(result), GATE_PASSED);
}
END_TEST

START_TEST(what_a_rule_keeps_real_still_varies)
{
    extra_rules = "format 1\nreal mine\n function f\n";
    gates.above = count_limit(100);
    ck_assert_int_eq(result_gate_verdict(sift_runs(LOUD_AGAIN " f", LOUD " f")), GATE_UNDECIDED);
}
END_TEST

START_TEST(learned_noise_above_the_limit_is_no_pass)
{
    extra_rules = "format 1\nnoise mine\n function f\n kind learned\n limit 9000\n";
    gates.above = count_limit(100);
    ck_assert_int_eq(result_gate_verdict(sift_runs("{900} f", "{1000} f")), GATE_PASSED);
    ck_assert_int_eq(result_gate_verdict(sift_runs("{900} f", "{1001} f")), GATE_UNDECIDED);
    ck_assert_int_eq(result_gate_verdict(sift_runs("{1001} f", "{900} f")), GATE_UNDECIDED);
}
END_TEST

START_TEST(one_run_a_side_measures_nothing)
{
    const Result *result = sift_runs("{900} f", "{1000} f");
    ck_assert_int_eq(result->totals.real, 100);
    ck_assert_uint_eq(result->warnings.count, 1);
    assert_has(result->warnings.items[0], "only one run");
}
END_TEST

START_TEST(a_users_rules_come_first)
{
    extra_rules = "format 1\nreal mine\n function f\n";
    ck_assert_int_eq(sift_runs(LOUD " f", LOUD_AGAIN " f")->totals.real, -3000);
    extra_rules = "format 1\nnoise mine\n function f\n kind random\n limit 9000\n";
    const Result *result = sift_runs(LOUD "+4000 f", LOUD_AGAIN "+4600 f");
    ck_assert_int_eq(result->totals.real, 0);
    ck_assert_uint_eq(entry_of(result, "f")->excuses.count, 1);
}
END_TEST

/* A rule excuses the cost of f under `setup`, where it made one more call. */
static const struct {
    int excused, steady;
    int64_t real;
} overlaps[] = {{500, 600, 100}, {500, 0, 0}, {700, 600, 0}, {9000, 600, 600}};

START_TEST(nothing_is_excused_twice)
{
    extra_rules = "format 1\nnoise mine\n under setup\n function f\n kind random\n limit 9000\n";
    const Result *result = sift_runs(
        "5 setup; 1*100>f; 5 main; 1*104067>f; " LOUD "+4000 f",
        string_format(scope, "5 setup; 2*%d>f; 5 main; 1*%d>f; %s+%d f", 100 + overlaps[_i].excused,
                      113067 + overlaps[_i].steady - overlaps[_i].excused,
                      "{116000,100000,104000,111000,119000,105000}", 4000 + overlaps[_i].steady));
    ck_assert_int_eq(entry_of(result, "f")->excuses.items[0].amount, overlaps[_i].excused);
    ck_assert_int_eq(result->totals.real, overlaps[_i].real);
}
END_TEST

/* A simulated program: a steady function, and noisy ones of several kinds. */

static unsigned short seed[3];

static double normal(void)
{
    double radius = sqrt(-2 * log(1 - erand48(seed)));
    return radius * cos(2 * M_PI * erand48(seed));
}

typedef enum { NORMAL, SKEWED, TWO_VALUED, RARE, SHARED, KINDS } NoiseKind;

/* Of about unit size. `luck` is one draw for the whole run, as a hash seed is. */
static double noise_draw(NoiseKind kind, double luck)
{
    switch (kind) {
    case SKEWED:
        return -log(1 - erand48(seed));
    case TWO_VALUED:
        return erand48(seed) < 0.5 ? 2 + normal() / 100 : 0;
    case RARE:
        return erand48(seed) < 0.1 ? 3 : 0;
    case SHARED:
        return luck + normal() / 10;
    default:
        return normal();
    }
}

enum { STEADY_COST = 5000000, NOISY_COST = 5000000, GATE = 20000 };

typedef struct {
    size_t runs[SIDES];
    int functions;
    NoiseKind kind;   /* KINDS for all in turn. */
    double spread;    /* Of each noisy function, as a part of its cost. */
    double shift;     /* Likewise, in the candidate. */
    double loud;      /* The spread of one more function, in instructions. */
    int regression;   /* In the candidate: in the steady function, or else... */
    bool is_in_noisy; /* ...on a steady line of a noisy one. */
} Simulated;

static const char *simulated_run(const Simulated *program, Side side)
{
    Text text = {.scope = scope};
    int regression = side == CANDIDATE ? program->regression : 0;
    text_addf(&text, "events: Ir\nfl=a.c\nfn=steady\n1 %d\nfn=loud\n1 %.0f\n",
              STEADY_COST + (program->is_in_noisy ? 0 : regression),
              program->loud * (10 + normal()));
    double luck = normal();
    for (int i = 0; i < program->functions; i++) {
        NoiseKind kind = program->kind == KINDS ? (NoiseKind)(i % KINDS) : program->kind;
        double factor =
            1 + program->spread * noise_draw(kind, luck) + (side == CANDIDATE ? program->shift : 0);
        text_addf(&text, "fn=f%d\n1 %.0f\n2 %d\n", i, factor * NOISY_COST / program->functions,
                  100 + (!i && program->is_in_noisy ? regression : 0));
    }
    return text.data;
}

typedef struct {
    int64_t real;
    GateVerdict verdict;
} Judged;

static Judged simulate(const Simulated *program)
{
    Scope *outer = scope;
    scope = scope_child(outer);
    Strings texts[SIDES] = {0};
    for (Side side = BASE; side < SIDES; side++)
        for (size_t run = 0; run < program->runs[side]; run++)
            VEC_PUSH(scope, texts[side], simulated_run(program, side));
    gates.above = count_limit(GATE);
    const Result *result = sift_texts(texts);
    Judged judged = {result->totals.real, result_gate_verdict(result)};
    scope_free(scope);
    scope = outer;
    return judged;
}

static Simulated some_program(int trial)
{
    static const size_t runs[][SIDES] = {{6, 6}, {6, 6}, {5, 8}, {6, 6}, {10, 7}};
    static const int functions[] = {1, 2, 3, 5, 10, 20, 40};
    const size_t *count = runs[trial % LENGTH_OF(runs)];
    return (Simulated){{count[BASE], count[CANDIDATE]},
                       functions[trial % LENGTH_OF(functions)],
                       (NoiseKind)(trial % (KINDS + 1)),
                       .spread = 0.01 + 0.09 * erand48(seed)};
}

START_TEST(the_same_code_never_fails_and_twice_the_limit_never_passes)
{
    seed[0] = 1;
    int decided = 0;
    for (int trial = 0; trial < 420; trial++) {
        Simulated program = some_program(trial);
        program.spread /= trial % 4 ? 30 : 1;
        GateVerdict same = simulate(&program).verdict;
        program.shift = 2.0 * GATE / NOISY_COST;
        GateVerdict slower = simulate(&program).verdict;
        ck_assert(same != GATE_FAILED && slower != GATE_PASSED);
        decided += same == GATE_PASSED && slower == GATE_FAILED;
    }
    ck_assert_int_gt(decided, 210);
}
END_TEST

static const struct {
    size_t runs[SIDES];
    NoiseKind kind;
    double spread; /* The candidate's, where the base's is 1. */
} designs[] = {{{2, 2}, NORMAL, 1},  {{3, 3}, NORMAL, 1},     {{6, 6}, NORMAL, 1},
               {{1, 6}, NORMAL, 1},  {{3, 12}, NORMAL, 1},    {{6, 6}, NORMAL, 10},
               {{6, 12}, NORMAL, 0}, {{3, 3}, SHARED, 1},     {{3, 6}, SHARED, 1},
               {{6, 6}, SKEWED, 1},  {{6, 6}, TWO_VALUED, 1}, {{6, 6}, RARE, 1}};

/* The bound is three standard deviations above 1 in 1,000. */
START_TEST(each_end_is_wrong_at_most_once_in_1000)
{
    enum { TRIALS = 20000, MOST_WRONG = 33 };
    seed[0] = 5;
    RunCosts runs = run_costs_new(scope, designs[_i].runs);
    int wrong[2] = {0, 0};
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t run = 0; run < runs.count[CANDIDATE]; run++) {
            double luck = normal() * 10;
            if (run < runs.count[BASE])
                runs.costs[BASE][run] = noise_draw(designs[_i].kind, luck);
            runs.costs[CANDIDATE][run] = designs[_i].spread * noise_draw(designs[_i].kind, luck);
        }
        Estimate estimate = estimate_of(&runs, 0.001);
        double middle = run_costs_shift(&runs) - estimate.surplus;
        wrong[middle > 0] += fabs(middle) > estimate.margin;
    }
    ck_assert_msg(wrong[0] <= MOST_WRONG && wrong[1] <= MOST_WRONG, "%d, %d", wrong[0], wrong[1]);
}
END_TEST

START_TEST(the_wanted_runs_bring_the_margin_within_the_distance)
{
    /* Student's t for 0.05% is 3.558 at 39 degrees of freedom, and 3.601 at 34. */
    ck_assert_uint_eq(runs_for_margin(1000, 580, 0.001, 6), 40);
    ck_assert_uint_eq(runs_for_margin(1000, 1e9, 0.001, 6), 7);
    ck_assert_uint_gt(runs_for_margin(1000, 0, 0.001, 6), RUNS_MOST_WANTED);
}
END_TEST

/* By 1 above the limit, so each trial has the whole chance of an error. */
START_TEST(a_steady_regression_just_above_the_limit_is_caught)
{
    int missed = 0;
    seed[0] = 2;
    for (int trial = 0; trial < 420; trial++) {
        Simulated program = some_program(trial);
        program.regression = GATE + 1;
        program.is_in_noisy = trial >= 210;
        Judged judged = simulate(&program);
        missed += judged.real <= GATE || judged.verdict == GATE_PASSED;
    }
    ck_assert_int_le(missed, 2);
}
END_TEST

START_TEST(a_thousand_noisy_functions_do_not_add_up)
{
    seed[0] = 3;
    for (NoiseKind kind = NORMAL; kind <= KINDS; kind++) {
        int64_t real = simulate(&(Simulated){{6, 6}, 1000, kind, .spread = 0.1}).real;
        ck_assert_int_lt(count_abs(real), GATE / 10);
    }
}
END_TEST

/* Each shifts by a third of its spread, and the total by 0.75%. */
START_TEST(a_small_shift_in_all_fails_or_beside_a_loud_function_is_undecided)
{
    seed[0] = 4;
    Simulated program = {{6, 6}, 1000, NORMAL, .spread = 0.05, .shift = 0.015, .loud = 200000 * _i};
    Judged judged = simulate(&program);
    ck_assert_int_eq(judged.verdict, _i ? GATE_UNDECIDED : GATE_FAILED);
    ck_assert(_i || (judged.real > 60000 && judged.real < 90000));
}
END_TEST

static void clear_gates(void)
{
    gates = (Gates){0};
}

TESTS_OF("measured")
{
    tcase_add_checked_fixture(tests, clear_gates, NULL);
    ADD_LOOP(tests, students_tail_agrees_with_the_table, tails);
    ADD_LOOP(tests, each_function_is_judged_by_its_own_spread, verdicts);
    tcase_add_test(tests, a_steady_change_shows_where_noise_cancels_it);
    tcase_add_test(tests, lines_are_no_evidence_if_one_side_has_none);
    tcase_add_test(tests, a_noisy_function_that_was_inlined_is_still_noise);
    tcase_add_test(tests, noisy_work_that_moved_unpaired_is_no_clear_change);
    ADD_LOOP(tests, the_interval_is_the_narrower_of_paired_and_apart, intervals);
    ADD_LOOP(tests, each_gate_goes_by_the_ends_of_the_interval, ends);
    tcase_add_test(tests, a_function_with_equal_means_can_leave_the_entry_gate_undecided);
    tcase_add_test(tests, a_lower_error_rate_widens_the_interval);
    tcase_add_test(tests, what_a_rule_excused_does_not_widen_the_interval);
    tcase_add_test(tests, what_a_rule_keeps_real_still_varies);
    tcase_add_test(tests, learned_noise_above_the_limit_is_no_pass);
    tcase_add_test(tests, one_run_a_side_measures_nothing);
    tcase_add_test(tests, a_users_rules_come_first);
    ADD_LOOP(tests, nothing_is_excused_twice, overlaps);
    tcase_add_test(tests, the_same_code_never_fails_and_twice_the_limit_never_passes);
    ADD_LOOP(tests, each_end_is_wrong_at_most_once_in_1000, designs);
    tcase_add_test(tests, the_wanted_runs_bring_the_margin_within_the_distance);
    tcase_add_test(tests, a_steady_regression_just_above_the_limit_is_caught);
    tcase_add_test(tests, a_thousand_noisy_functions_do_not_add_up);
    tcase_add_loop_test(tests, a_small_shift_in_all_fails_or_beside_a_loud_function_is_undecided, 0,
                        2);
}
