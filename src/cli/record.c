#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/unicode.h"
#include "cli/commands.h"
#include "record/benchmark.h"

/* Without a terminal, a line now and then keeps a CI from taking the job for a hung one. */
enum { FIRST_LINE_SECONDS = 10, LATER_LINE_SECONDS = 30 };

#define ERASE_LINE "\r\033[K"

typedef struct {
    Scope *scope;
    bool is_terminal;
    long next_line; /* In seconds. */
    Text shown;
    Text text;
} ProgressLine;

static void progress_show(void *context, RecordProgress progress)
{
    ProgressLine *line = context;
    Text *text = &line->text;
    text_clear(text);
    if (progress.trying)
        text_addf(text, "trying '%.50s', %ld s", progress.trying, progress.seconds);
    else
        text_addf(text, "%zu of %zu runs, %ld s", progress.finished, progress.total,
                  progress.seconds);
    if (progress.lingering)
        text_addf(text, ": waiting for '%s', which the command left running", progress.lingering);
    else if (progress.is_warming_up)
        text_add(text, ": warming up");
    if (line->is_terminal && !string_equal(text->data, text_string(&line->shown))) {
        fprintf(stderr, ERASE_LINE "%s", unicode_printable(line->scope, text->data));
        text_clear(&line->shown);
        text_add(&line->shown, text->data);
    } else if (!line->is_terminal && progress.seconds >= line->next_line) {
        diagnose(line->scope, "%s", text->data);
        line->next_line = progress.seconds + LATER_LINE_SECONDS;
    }
}

static void check_usage(Scope *scope, const Options *options)
{
    if (!options->words_after_dashes ||
        options->operands.count != options->words_after_dashes + 1 || !*options->operands.items[0])
        scope_fail(scope, "record takes a folder, then -- and a command, as in "
                          "'symsift record runs/base -- ./bench parse'");
    if (options->repeat.is_set &&
        (options->repeat.amount < 1 || options->repeat.amount > RECORD_MOST_RUNS))
        scope_fail(scope, "--repeat takes a number from 1 to %d", RECORD_MOST_RUNS);
}

static void check_run_options(Scope *scope, const Options *options)
{
    if (options->timeout.is_set && options->timeout.amount < 1)
        scope_fail(scope, "--timeout takes a number of seconds, from 1");
    for (size_t i = 0; i < options->kept_variables.count; i++) {
        const char *name = options->kept_variables.items[i];
        if (!*name || strchr(name, '='))
            scope_fail(scope, "--keep-env takes a variable's name, as in "
                              "'LANG=C symsift record --keep-env LANG'");
        if (!getenv(name))
            scope_fail(scope, "--keep-env names %s, which is not set", name);
    }
    for (size_t i = 0; i < options->valgrind_options.count; i++) {
        const char *option = options->valgrind_options.items[i];
        if (*option != '-' || string_equal(option, "--"))
            scope_fail(scope,
                       "--valgrind takes one of Valgrind's options, as in "
                       "'--valgrind --cache-sim=yes', not '%s'",
                       option);
    }
}

Benchmark record_benchmark_of(Scope *scope, const Options *options, const char *folder,
                              Strings command)
{
    check_run_options(scope, options);
    RecordScenario scenario = {
        .folder = folder,
        .command = command,
        .valgrind_options = options->valgrind_options,
        .runs = options->repeat.is_set ? (size_t)options->repeat.amount : RECORD_USUAL_RUNS,
        .has_heap = options->has_heap,
    };
    return (Benchmark){scenario, options->harness, options->only, options->filters};
}

Recording record_recording_of(Scope *scope, const Options *options, size_t jobs)
{
    const char *terminal = getenv("TERM");
    ProgressLine *line = NEW(scope, ProgressLine, 1);
    *line = (ProgressLine){scope,
                           isatty(STDERR_FILENO) && !(terminal && string_equal(terminal, "dumb")),
                           FIRST_LINE_SECONDS,
                           {.scope = scope},
                           {.scope = scope}};
    return (Recording){
        .kept_variables = options->kept_variables,
        .jobs = jobs,
        .timeout = options->timeout.amount,
        .is_seeded = !options->has_real_random,
        .warms_up = !options->lacks_warm_up,
        .show = progress_show,
        .context = line,
    };
}

void record_tell(Scope *scope, const Recording *recording)
{
    ProgressLine *line = recording->context;
    if (line->is_terminal)
        fputs(ERASE_LINE, stderr);
    line->next_line = FIRST_LINE_SECONDS;
    /* Not text_clear(), which may allocate: the runs are kept by now, so nothing may fail. */
    line->shown = (Text){.scope = line->scope};
    for (size_t i = 0; i < recording->last_output.count; i++)
        diagnose(scope, "output: %s", recording->last_output.items[i]);
    for (size_t i = 0; i < recording->warnings.count; i++)
        diagnose(scope, "warning: %s", recording->warnings.items[i]);
}

typedef struct {
    const Benchmark *benchmark;
    Recording *recording;
} RecordJob;

static void record_attempt(Scope *scope, void *context)
{
    const RecordJob *job = context;
    benchmark_expand(scope, job->benchmark, job->recording);
    record_runs(scope, job->recording);
}

void command_record(Session *session)
{
    Scope *scope = session->scope;
    const Options *options = &session->options;
    check_usage(scope, options);
    Scope *work = scope_child(scope);
    size_t words = options->words_after_dashes;
    const char *folder = options->operands.items[0];
    Benchmark benchmark = record_benchmark_of(scope, options, folder,
                                              (Strings){options->operands.items + 1, words, words});
    Recording recording = record_recording_of(work, options, session->settings.jobs);
    bool is_done = scope_try(work, record_attempt, &(RecordJob){&benchmark, &recording});
    record_tell(scope, &recording);
    const ProgressLine *line = recording.context;
    if (!is_done)
        scope_fail(scope, "%s", scope_error(work));
    if (line->is_terminal && recording.suites.count)
        diagnose(scope, "recorded %zu scenario%s in %s", recording.scenarios.count,
                 PLURAL(recording.scenarios.count), folder);
    else if (line->is_terminal)
        diagnose(scope, "recorded %zu run%s in %s", benchmark.whole.runs,
                 PLURAL(benchmark.whole.runs), folder);
}
