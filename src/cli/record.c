#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "run/record.h"

/* Without a terminal, a wait for stray processes is explained once it has lasted this long. */
enum { PATIENCE_SECONDS = 10 };

#define ERASE_LINE "\r\033[K"

typedef struct {
    bool is_terminal;
    long last_without_lingering; /* In seconds. */
    bool has_explained;
} ProgressLine;

static void progress_show(void *context, RecordProgress progress)
{
    ProgressLine *line = context;
    const char *waiting = "waiting for processes that the command left running";
    if (!progress.lingering)
        line->last_without_lingering = progress.seconds;
    if (line->is_terminal) {
        fprintf(stderr, ERASE_LINE "%zu of %zu runs, %ld s%s%s", progress.finished, progress.total,
                progress.seconds, progress.lingering ? ": " : "",
                progress.lingering ? waiting : "");
    } else if (!line->has_explained &&
               progress.seconds - line->last_without_lingering >= PATIENCE_SECONDS) {
        fprintf(stderr, "symsift: %s\n", waiting);
        line->has_explained = true;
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

static void record_attempt(Scope *scope, void *recording)
{
    record_runs(scope, recording);
}

void command_record(Session *session)
{
    Scope *scope = session->scope;
    const Options *options = &session->options;
    check_usage(scope, options);
    const char *terminal = getenv("TERM");
    ProgressLine line = {.is_terminal = isatty(STDERR_FILENO) &&
                                        !(terminal && string_equal(terminal, "dumb"))};
    size_t words = options->words_after_dashes;
    Recording recording = {
        .folder = options->operands.items[0],
        .command = {options->operands.items + 1, words, words},
        .kept_variables = options->kept_variables,
        .valgrind_options = options->valgrind_options,
        .runs = options->repeat.is_set ? (size_t)options->repeat.amount : RECORD_USUAL_RUNS,
        .jobs = session->settings.jobs,
        .is_seeded = !options->has_real_random,
        .show = progress_show,
        .context = &line,
    };
    Scope *work = scope_child(scope);
    bool is_done = scope_try(work, record_attempt, &recording);
    if (line.is_terminal)
        fputs(ERASE_LINE, stderr);
    for (size_t i = 0; i < recording.last_output.count; i++)
        diagnose(scope, "output: %s", recording.last_output.items[i]);
    for (size_t i = 0; i < recording.warnings.count; i++)
        diagnose(scope, "warning: %s", recording.warnings.items[i]);
    if (!is_done)
        scope_fail(scope, "%s", scope_error(work));
    if (line.is_terminal)
        diagnose(scope, "recorded %zu run%s in %s", recording.runs, PLURAL(recording.runs),
                 recording.folder);
}
