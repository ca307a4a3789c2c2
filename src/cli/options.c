#include "cli/options.h"

#include <getopt.h>
#include <strings.h>

#include "base/limits.h"
#include "base/spelling.h"
#include "cli/commands.h"

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_TEXTS, TAKES_COUNT, TAKES_LIMIT } Takes;

enum {
    BATCH = 1U << COMMAND_BATCH,
    REVISIONS = 1U << COMMAND_REVISIONS | 1U << COMMAND_BISECT,
    STORED = 1U << COMMAND_COMPARE | BATCH,
    GATED = STORED | REVISIONS,
    HISTORY = BATCH | 1U << COMMAND_STATS | 1U << COMMAND_THRESHOLDS,
    RECORD = 1U << COMMAND_RECORD | REVISIONS,
    ONE = 1U << COMMAND_COMPARE | 1U << COMMAND_EXPLAIN | 1U << COMMAND_SUGGEST,
    SIFTING = ONE | HISTORY | REVISIONS,
    READING = SIFTING | 1U << COMMAND_LEARN,
    ANY = READING | 1U << COMMAND_CHECK | 1U << COMMAND_LIST,
    FIRST_CODE = 256,
};

typedef struct {
    const char *name;
    const char *value;
    Takes takes;
    unsigned commands;
    size_t offset;
    const char *help;
    const char *heading;
} Option;

#define FIELD(name) offsetof(Options, name)

static const Option table[] = {
    {"base", "FILE", TAKES_TEXTS, ONE, FIELD(sides[BASE]),
     "a part or thread of the base; repeatable", "Input"},
    {"candidate", "FILE", TAKES_TEXTS, ONE, FIELD(sides[CANDIDATE]),
     "a part or thread of the candidate; repeatable", NULL},
    {"runs", NULL, TAKES_NOTHING, READING, FIELD(has_runs),
     "each folder of profiles is several runs of one build", NULL},
    {"pair-scenarios", NULL, TAKES_NOTHING, SIFTING, FIELD(pairs_scenarios),
     "pair a renamed scenario by its profile", NULL},
    {"baseline", "NAME", TAKES_TEXT, ONE | HISTORY, FIELD(baseline),
     "compare a gungraun tree with this baseline, or old", NULL},
    {"event", "LIST", TAKES_TEXT, READING, FIELD(event),
     "events or formulas, with commas (default: Ir)", NULL},
    {"scenario", "NAME", TAKES_TEXT, ONE | 1U << COMMAND_LEARN, FIELD(scenario),
     "the scenario of files, for rules and thresholds", NULL},
    {"jobs", "N", TAKES_COUNT, READING | RECORD, FIELD(jobs), "threads to use (default: all cores)",
     NULL},
    {"format", "FORMAT", TAKES_TEXT, ANY, FIELD(format_word),
     "text, json, markdown, html, github, folded, csv or\n                            annotate",
     "Output"},
    {"all", NULL, TAKES_NOTHING, ANY, FIELD(shows_all), "show every row, with its reason", NULL},
    {"lines", NULL, TAKES_NOTHING, GATED, FIELD(has_lines), "show the source lines that changed",
     NULL},
    {"source", "DIR", TAKES_TEXT, STORED, FIELD(source),
     "and their text, from the candidate's checkout", NULL},
    {"patch", "FILE", TAKES_TEXT, 1U << COMMAND_COMPARE, FIELD(patch),
     "lead with the lines that this diff changed", NULL},
    {"source-url", "URL", TAKES_TEXT, GATED, FIELD(source_url),
     "link Markdown to source lines under this address", NULL},
    {"output", "FILE", TAKES_TEXT, ANY, FIELD(output), "write to this file, whole or not at all",
     NULL},
    {"rules", "PATH", TAKES_TEXTS, ANY, FIELD(rule_paths),
     "add a rule file, or a folder of them; repeatable", "Rules"},
    {"no-builtin-rules", NULL, TAKES_NOTHING, ANY, FIELD(lacks_builtins), "start from no rules",
     NULL},
    {"disable", "RULE", TAKES_TEXTS, ANY, FIELD(disabled), "leave out one rule; repeatable", NULL},
    {"no-infer", NULL, TAKES_NOTHING, SIFTING, FIELD(lacks_inference),
     "pair by names and rules alone", NULL},
    {"presume", "LIMIT", TAKES_LIMIT, SIFTING, FIELD(presume),
     "the most noise to presume (default: 0.25%)", NULL},
    {"fail-above", "LIMIT", TAKES_LIMIT, GATED, FIELD(gates.above),
     "fail if real and unlisted cost rose by more",
     "Gates (a LIMIT is N, or P% of the base total)"},
    {"fail-entry-above", "LIMIT", TAKES_LIMIT, GATED, FIELD(gates.entry_above),
     "fail if any one entry did", NULL},
    {"fail-below", "LIMIT", TAKES_LIMIT, GATED, FIELD(gates.below),
     "fail if that cost fell by more", NULL},
    {"thresholds", "FILE", TAKES_TEXTS, GATED, FIELD(thresholds),
     "limits by scenario: GLOB LIMIT [event=NAME]", NULL},
    {"base-total", "N", TAKES_COUNT, ONE | HISTORY, FIELD(base_total),
     "the base total, for a diff that has none", NULL},
    {"allow-missing", NULL, TAKES_NOTHING, GATED, FIELD(gates.allows_missing),
     "pass a scenario that the candidate lacks", NULL},
    {"allow-undecided", NULL, TAKES_NOTHING, GATED, FIELD(gates.allows_undecided),
     "exit with 0 where the input cannot tell", NULL},
    {"records", "FILE", TAKES_TEXT, HISTORY, FIELD(records),
     "read comparisons from JSON lines, or - for stdin", "Batch"},
    {"series", NULL, TAKES_NOTHING, HISTORY, FIELD(is_series),
     "the folder holds one run for each commit", NULL},
    {"order", "FILE", TAKES_TEXT, HISTORY, FIELD(order), "the commits of a series, oldest first",
     NULL},
    {"fail-drift-above", "LIMIT", TAKES_LIMIT, BATCH, FIELD(drift_above),
     "fail if a series rose by more since its start", NULL},
    {"list", NULL, TAKES_NOTHING, BATCH, FIELD(lists), "print what was found, as such records",
     NULL},
    {"against", "FILE", TAKES_TEXT, BATCH, FIELD(against),
     "show what changed since these stored results", NULL},
    {"follow", "NAME", TAKES_TEXT, BATCH, FIELD(follow),
     "show one function's changes, across its renames", NULL},
    {"repeat", "N", TAKES_COUNT, RECORD, FIELD(repeat), "runs to make (default: 6)", "Record"},
    {"harness", "NAME", TAKES_TEXT, RECORD, FIELD(harness),
     "one scenario for each benchmark of google-benchmark,\n                            criterion, "
     "libtest, ctest or a .harness file; or none",
     NULL},
    {"only", "FUNCTION", TAKES_TEXTS, RECORD, FIELD(only),
     "count under this alone, as a scenario; repeatable", NULL},
    {"filter", "GLOB", TAKES_TEXTS, RECORD, FIELD(filters),
     "pick benchmarks, or with ! leave out; repeatable", NULL},
    {"heap", NULL, TAKES_NOTHING, RECORD, FIELD(has_heap), "also record the heap, under DHAT",
     NULL},
    {"timeout", "SECONDS", TAKES_COUNT, RECORD, FIELD(timeout), "fail if a run takes longer", NULL},
    {"no-warm-up", NULL, TAKES_NOTHING, RECORD, FIELD(lacks_warm_up), "make no uncounted run first",
     NULL},
    {"keep-env", "NAME", TAKES_TEXTS, RECORD, FIELD(kept_variables),
     "pass on only this variable; repeatable", NULL},
    {"real-random", NULL, TAKES_NOTHING, RECORD, FIELD(has_real_random),
     "do not give the runs predictable random bytes", NULL},
    {"valgrind", "OPTION", TAKES_TEXTS, RECORD, FIELD(valgrind_options),
     "give Valgrind this option; repeatable", NULL},
    {"build", "COMMAND", TAKES_TEXTS, REVISIONS, FIELD(builds),
     "build each side so, with no shell; repeatable", "Revisions (with the options of record)"},
    {"bench", "'NAME: COMMAND'", TAKES_TEXTS, REVISIONS, FIELD(benchmarks),
     "a benchmark to run; repeatable", NULL},
    {"directory", "DIR", TAKES_TEXT, REVISIONS, FIELD(directory),
     "where in the repository those commands run", NULL},
    {"max-runs", "N", TAKES_COUNT, REVISIONS, FIELD(most_runs),
     "the most runs a side (default: 100)", NULL},
    {"allow-new", NULL, TAKES_NOTHING, REVISIONS, FIELD(allows_new),
     "pass a benchmark that fails on the base", NULL},
    {"keep-runs", "DIR", TAKES_TEXT, REVISIONS, FIELD(kept_runs), "keep the runs, as a series",
     NULL},
    {"also", "FORMAT:FILE", TAKES_TEXTS, 1U << COMMAND_REVISIONS, FIELD(further_reports),
     "write a further report; repeatable", NULL},
    {"rebuild", NULL, TAKES_NOTHING, REVISIONS, FIELD(rebuilds), "use no earlier build", NULL},
    {"cache-size", "MB", TAKES_COUNT, REVISIONS, FIELD(cache_size),
     "the disk for kept builds (default: 10240)", NULL},
    {"help", NULL, TAKES_NOTHING, ANY | RECORD, FIELD(wants_help), "print this", "Other"},
    {"version", NULL, TAKES_NOTHING, ANY | RECORD, FIELD(wants_version), "print the version", NULL},
};

#define RULES_PREFIX "rules "

static const struct {
    const char *name; /* As it is typed. A comparison is what is left, and has none. */
    void (*run)(Session *session);
    unsigned needs; /* What a format must serve to go with it. */
} commands[COMMANDS] = {
    [COMMAND_COMPARE] = {NULL, command_compare, 0},
    [COMMAND_BATCH] = {"batch", command_batch, SERVES_BATCH},
    [COMMAND_LEARN] = {"learn", command_learn, SERVES_FILES},
    [COMMAND_CHECK] = {"rules check", command_check, SERVES_RULES},
    [COMMAND_LIST] = {"rules list", command_list, SERVES_RULES},
    [COMMAND_EXPLAIN] = {"rules explain", command_explain, SERVES_RULES},
    [COMMAND_SUGGEST] = {"rules suggest", command_suggest, SERVES_RULES},
    [COMMAND_STATS] = {"rules stats", command_stats, SERVES_RULES},
    [COMMAND_RECORD] = {"record", command_record, 0},
    [COMMAND_THRESHOLDS] = {"thresholds", command_thresholds, SERVES_FILES},
    [COMMAND_REVISIONS] = {"compare", command_revisions, 0},
    [COMMAND_BISECT] = {"bisect", command_bisect, 0},
};

void options_help(Text *out)
{
    text_add(out,
             "Labels each change between two Valgrind profiles real, renamed or noise.\n\n"
             "Usage:\n"
             "  symsift compare [BASE [CANDIDATE]] [OPTIONS] [-- COMMAND...]\n"
             "                                              build, run and compare revisions\n"
             "  symsift bisect GOOD BAD [OPTIONS] [-- COMMAND...]\n"
             "                                              find each commit that cost more\n"
             "  symsift [OPTIONS] [DIFF | BASE CANDIDATE]   files, two folders, or stdin\n"
             "  symsift [OPTIONS] --baseline NAME DIR       a gungraun tree\n"
             "  symsift [OPTIONS] --runs BASE CANDIDATE     several runs of each build\n"
             "  symsift record [OPTIONS] DIR -- COMMAND...  make such runs\n"
             "  symsift batch [OPTIONS] PATH...             reclassify a history\n"
             "  symsift batch [OPTIONS] --series DIR        compare each commit with the last\n"
             "  symsift thresholds [--series] PATH...       limits that a history supports\n"
             "  symsift learn RUN RUN...                    noise rules from reruns\n"
             "  symsift rules explain NAME INPUT...         why a function got its verdict\n"
             "  symsift rules suggest INPUT...              rules for the inferred pairs\n"
             "  symsift rules check [FILE|DIR...]           test rule files\n"
             "  symsift rules list                          the rules in force\n"
             "  symsift rules stats PATH...                 each rule's hits in a history\n");
    for (size_t i = 0; i < LENGTH_OF(table); i++) {
        if (table[i].heading)
            text_addf(out, "\n%s:\n", table[i].heading);
        text_addf(
            out, "  --%-23s %s\n",
            string_format(out->scope, "%s %s", table[i].name, table[i].value ? table[i].value : ""),
            table[i].help);
    }
    text_add(out, "\nExit status: 0 done, 1 a gate or an example failed, 2 bad usage, input or "
                  "I/O.\nSee symsift(1) and symsift-rules(5).\n");
}

static _Noreturn void fail_unknown(Scope *scope, const char *word)
{
    const char *name = word + strspn(word, "-");
    Nearest nearest = {.typed = string_slice(scope, name, strcspn(name, "="))};
    for (size_t i = 0; i < LENGTH_OF(table); i++)
        nearest_offer(&nearest, table[i].name);
    if (!nearest.distance && string_starts(word, "--"))
        scope_fail(scope, "--%s takes no value", nearest.best);
    if (nearest.distance > strlen(nearest.typed) / 2 + 1 || strlen(nearest.typed) < 2)
        scope_fail(scope, "unknown option '%s'; see symsift --help", word);
    scope_fail(scope, "unknown option '%s'; did you mean --%s?", word, nearest.best);
}

static void store(Scope *scope, Options *options, const Option *option, const char *value)
{
    void *field = (char *)options + option->offset;
    if (option->takes == TAKES_NOTHING)
        *(bool *)field = true;
    else if (!*value)
        scope_fail(scope, "--%s needs a value: --%s %s", option->name, option->name, option->value);
    else if (option->takes == TAKES_TEXT)
        *(const char **)field = value;
    else if (option->takes == TAKES_TEXTS)
        VEC_PUSH(scope, *(Strings *)field, value);
    else if (!limit_parse(value, field) ||
             (option->takes == TAKES_COUNT && ((Limit *)field)->is_percent))
        scope_fail(scope, "--%s takes a whole number%s, not '%s'", option->name,
                   option->takes == TAKES_LIMIT ? " or a percentage such as 0.5%" : "", value);
}

/* As git reads one. */
static bool saved_truth(Scope *scope, const char *label, const SavedOption *saved)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
    for (size_t i = 0; i < LENGTH_OF(words); i++)
        if (!saved->value || strcasecmp(saved->value, words[i]) == 0)
            return i % 2 == 0;
    scope_fail_at(scope, label, saved->line, "%s takes true or false, not '%s'", saved->key,
                  saved->value);
}

typedef struct {
    Options *options;
    const Option *option;
    const char *value;
} SavedValue;

static void store_value(Scope *scope, void *context)
{
    const SavedValue *saved = context;
    store(scope, saved->options, saved->option, saved->value ? saved->value : "");
}

static void store_saved(Scope *scope, Options *options, const char *label, const SavedOption *saved)
{
    for (const Option *option = table; option < table + LENGTH_OF(table); option++) {
        if (!string_equal(option->name, saved->key))
            continue;
        if (option->takes == TAKES_NOTHING)
            *((bool *)options + option->offset) = saved_truth(scope, label, saved);
        else if (!scope_try(scope, store_value, &(SavedValue){options, option, saved->value}))
            scope_fail_at(scope, label, saved->line, "%s",
                          string_copy(scope, scope_error(scope) + strlen("--")));
    }
}

void options_take_saved(Scope *scope, Options *options, const SavedOptions *saved, SavedKind kind,
                        const char *benchmark)
{
    /* A copy, since the options may be a copy of others. */
    Strings given = {0};
    words_append(scope, &given, options->given);
    for (size_t i = 0; saved && i < saved->options.count; i++) {
        const SavedOption *option = &saved->options.items[i];
        if (option->kind != kind || strings_have(&options->given, option->key) ||
            (benchmark && !string_equal(option->benchmark, benchmark)))
            continue;
        store_saved(scope, options, saved->label, option);
        VEC_PUSH(scope, given, option->key);
    }
    options->given = given;
}

bool options_are_of_revisions(const Options *options)
{
    return REVISIONS & (1U << options->command);
}

static _Noreturn void fail_rules_command(Scope *scope, const char *word)
{
    Nearest nearest = {.typed = word};
    Strings all = {0};
    for (Command command = 0; command < COMMANDS; command++) {
        const char *name = commands[command].name;
        if (name && string_starts(name, RULES_PREFIX)) {
            VEC_PUSH(scope, all, name + strlen(RULES_PREFIX));
            nearest_offer(&nearest, name + strlen(RULES_PREFIX));
        }
    }
    if (!*word)
        scope_fail(scope, "give a rules command: %s", strings_join(scope, &all, ", "));
    scope_fail(scope, "unknown rules command '%s'; did you mean '%s'? There are: %s", word,
               nearest.best, strings_join(scope, &all, ", "));
}

static void take_command(Scope *scope, Options *options)
{
    Strings *operands = &options->operands;
    const char *first = operands->count ? operands->items[0] : "";
    const char *second = operands->count > 1 ? operands->items[1] : "";
    bool is_of_rules = string_equal(first, "rules");
    const char *typed = is_of_rules ? string_format(scope, RULES_PREFIX "%s", second) : first;
    for (Command command = 0; command < COMMANDS; command++) {
        const char *name = commands[command].name;
        if (!name || !string_equal(name, typed) || string_starts(name, RULES_PREFIX) != is_of_rules)
            continue;
        size_t words = is_of_rules ? 2 : 1;
        options->command = command;
        *operands =
            (Strings){operands->items + words, operands->count - words, operands->count - words};
        return;
    }
    if (is_of_rules)
        fail_rules_command(scope, second);
    options->command = COMMAND_COMPARE;
}

static unsigned format_needs(const Options *options)
{
    if (options->against || options->lists)
        return SERVES_RULES;
    return options->follow ? SERVES_FOLLOW : commands[options->command].needs;
}

static void check_choices(Scope *scope, Options *options)
{
    const char *command = commands[options->command].name;
    command = command ? command : "a comparison";
    for (size_t i = 0; i < LENGTH_OF(table); i++)
        if (!(table[i].commands & (1U << options->command)) &&
            strings_have(&options->given, table[i].name))
            scope_fail(scope, "--%s does not go with %s; see symsift --help", table[i].name,
                       command);
    options->format = format_named(scope, options->format_word);
    if (format_needs(options) & ~options->format->serves)
        scope_fail(scope, "--format %s does not go with %s%s", options->format_word, command,
                   options->command == COMMAND_BATCH ? " and these options" : "");
    if (options->lists + (options->against != NULL) + (options->follow != NULL) > 1)
        scope_fail(scope, "give only one of --list, --against and --follow");
    if (!options->is_series && (options->order || options->drift_above.is_set))
        scope_fail(scope, "--%s goes with --series", options->order ? "order" : "fail-drift-above");
    if (options->is_series && (options->records || options->baseline))
        scope_fail(scope, "--series does not go with --%s",
                   options->records ? "records" : "baseline");
    if (options->jobs.is_set && (options->jobs.amount < 1 || options->jobs.amount > LIMIT_JOBS))
        scope_fail(scope, "--jobs takes a number from 1 to %d", LIMIT_JOBS);
}

/* A lone "-" is an operand, at which musl's getopt stops. */
static int next_option(int count, char **words, const struct option *longs, int at)
{
    int code = getopt_long(count, words, "-:h", longs, NULL);
    if (code != -1 || optind != at || at >= count)
        return code;
    optarg = words[optind++];
    return 1;
}

Options options_parse(Scope *scope, int count, char **words)
{
    struct option longs[LENGTH_OF(table) + 1] = {{0}};
    for (size_t i = 0; i < LENGTH_OF(table); i++)
        longs[i] = (struct option){
            table[i].name, table[i].takes == TAKES_NOTHING ? no_argument : required_argument, NULL,
            FIRST_CODE + (int)i};
    Options options = {0};
    optind = 0;
    for (int code, at = 1; (code = next_option(count, words, longs, at)) != -1; at = optind) {
        const Option *option = code >= FIRST_CODE ? &table[code - FIRST_CODE] : NULL;
        if (code == 1)
            VEC_PUSH(scope, options.operands, optarg);
        else if (code == 'h')
            options.wants_help = true;
        else if (code == ':')
            scope_fail(scope, "%s needs a value; see symsift --help", words[at]);
        /* An abbreviation would stop working on the day that an option is added. */
        else if (!option || strcspn(words[at] + 2, "=") != strlen(option->name))
            fail_unknown(scope, words[at]);
        else
            store(scope, &options, option, optarg);
        if (option)
            VEC_PUSH(scope, options.given, option->name);
    }
    options.words_after_dashes = (size_t)(count - optind);
    for (int i = optind; i < count; i++)
        VEC_PUSH(scope, options.operands, words[i]);
    if (!options.wants_help && !options.wants_version) {
        take_command(scope, &options);
        options.run = commands[options.command].run;
        check_choices(scope, &options);
    }
    return options;
}
