#include "run/record.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/count.h"
#include "run/record_folder.h"
#include "run/record_layout.h"
#include "run/record_process.h"
#include "run/record_profiles.h"

enum { SHOWN_BYTES = 2000, SHOWN_LINES = 12 }; /* Of a failed run's output. */

typedef struct {
    Scope *keep;
    Scope *scope;
    Recording *recording;
    const char *valgrind;
    Strings command; /* With the program's path evened out. */
    const char *preload;
    Staging *staging;
    RecordJobs *jobs;
} Recorder;

static void find_programs(Recorder *recorder)
{
    Scope *scope = recorder->scope;
    const Strings *words = &recorder->recording->command;
    if (!(recorder->valgrind = program_find(scope, "valgrind")))
        scope_fail(scope, "record needs valgrind, which is not on PATH; install it");
    recorder->valgrind = layout_valgrind(scope, recorder->valgrind);
    const char *name = words->items[0];
    const char *program = program_find(scope, name);
    if (!program)
        scope_fail_at(scope, name, 0, "cannot run: %s",
                      strchr(name, '/') ? strerror(errno) : "no such program is on PATH");
    for (size_t i = 0; i < words->count; i++)
        VEC_PUSH(scope, recorder->command, i ? words->items[i] : layout_even_path(scope, program));
}

static Strings valgrind_words(const Recorder *recorder, size_t run)
{
    /* The user's options come later, and so win. Another tool ignores what starts "--callgrind:".
     */
    static const char *const defaults[] = {
        "--tool=callgrind",
        "--quiet",
        "--vgdb=no", /* A killed run would leave its pipes behind. */
        "--trace-children=yes",
        "--fair-sched=try",              /* Or a thread that spins may starve the rest. */
        "--callgrind:dump-instr=yes",    /* To tell steady code from noisy on one line. */
        "--callgrind:dump-before=_Fork", /* Or a child would count its parent's past again. */
        "--callgrind:dump-before=fork",
    };
    Scope *scope = recorder->scope;
    const Strings *options = &recorder->recording->valgrind_options;
    const char *pattern = staging_profile_pattern(recorder->staging, run);
    Strings words = {0};
    VEC_PUSH(scope, words, recorder->valgrind);
    for (size_t i = 0; i < LENGTH_OF(defaults); i++)
        VEC_PUSH(scope, words, defaults[i]);
    for (size_t i = 0; i < options->count; i++)
        VEC_PUSH(scope, words, options->items[i]);
    VEC_PUSH(scope, words, string_format(scope, "--callgrind:callgrind-out-file=%s", pattern));
    VEC_PUSH(scope, words, string_format(scope, "--cachegrind:cachegrind-out-file=%s", pattern));
    for (size_t i = 0; i < recorder->command.count; i++)
        VEC_PUSH(scope, words, recorder->command.items[i]);
    return words;
}

static void start_run(const Recorder *recorder, size_t run)
{
    const Recording *recording = recorder->recording;
    RunLayout layout = {&recorder->command, &recording->kept_variables, recorder->preload,
                        recording->is_seeded};
    jobs_start(recorder->jobs, run, valgrind_words(recorder, run),
               layout_environment(recorder->scope, &layout, run),
               staging_log_path(recorder->staging, run));
}

static Strings last_lines(Scope *scope, const char *path)
{
    char *tail = NEW(scope, char, SHOWN_BYTES + 1);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (Strings){0};
    ssize_t length =
        pread(file, tail, SHOWN_BYTES, count_max(0, lseek(file, 0, SEEK_END) - SHOWN_BYTES));
    close(file);
    Strings lines = {0};
    for (char *at = tail; at < tail + length; at += strlen(at) + 1) {
        at[strcspn(at, "\n")] = '\0';
        /* The slashes that evened out the program's path would bury its message. */
        char *slashes = strstr(at, "///");
        if (slashes)
            VEC_PUSH(scope, lines,
                     string_format(scope, "%.*s/%s", (int)(slashes - at), at,
                                   slashes + strspn(slashes, "/")));
        else if (*at)
            VEC_PUSH(scope, lines, at);
    }
    size_t shown = lines.count < SHOWN_LINES ? lines.count : SHOWN_LINES;
    return shown ? (Strings){lines.items + lines.count - shown, shown, shown} : lines;
}

static _Noreturn void fail_run(const Recorder *recorder, size_t run)
{
    Recording *recording = recorder->recording;
    int status = recorder->jobs->items[run].status;
    recording->last_output = last_lines(recorder->keep, staging_log_path(recorder->staging, run));
    const char *cause =
        WIFSIGNALED(status)
            ? string_format(recorder->scope, "was killed by signal %d (%s)", WTERMSIG(status),
                            strsignal(WTERMSIG(status)))
            : string_format(recorder->scope, "failed with exit status %d", WEXITSTATUS(status));
    scope_fail_at(recorder->scope, recording->command.items[0], 0,
                  "run %zu under valgrind %s; no runs were kept", run + 1, cause);
}

static void run_all(const Recorder *recorder)
{
    const Recording *recording = recorder->recording;
    time_t start = time(NULL);
    for (size_t started = 0, finished = 0; finished < recording->runs;) {
        while (started < recording->runs && started - finished < recording->jobs)
            start_run(recorder, started++);
        recording->show(recording->context,
                        (RecordProgress){finished, recording->runs,
                                         jobs_count(recorder->jobs, JOB_LINGERING),
                                         (long)(time(NULL) - start)});
        jobs_wait(recorder->jobs);
        for (size_t run = 0; run < started; run++)
            if (recorder->jobs->items[run].status)
                fail_run(recorder, run);
        finished = jobs_count(recorder->jobs, JOB_ENDED);
    }
}

static void record_within(Scope *scope, void *context)
{
    Recorder *recorder = context;
    Recording *recording = recorder->recording;
    find_programs(recorder);
    /* The scope undoes these in reverse: no process writes while the folder is cleared, and no
     * interrupt cuts either short. */
    interrupts_hold(scope);
    recorder->staging = staging_open(scope, recording->folder);
    recorder->jobs = jobs_new(scope, recording->runs);
    recorder->preload =
        staging_add_library(recorder->staging, preload_library, preload_library_size);
    run_all(recorder);
    bool is_complete = false;
    Strings names = profiles_check(recorder->staging, recording->runs, &is_complete);
    staging_publish(recorder->staging, &recording->command, &names);
    if (is_complete)
        return;
    VEC_PUSH(recorder->keep, recording->warnings,
             "a process wrote no profile, so its cost is missing: it was killed, or it still "
             "runs, or Valgrind did not follow it");
}

void record_runs(Scope *scope, Recording *recording)
{
    Recorder recorder = {scope, scope_child(scope), recording, .valgrind = NULL};
    bool is_done = scope_try(recorder.scope, record_within, &recorder);
    const char *error = is_done ? NULL : string_copy(scope, scope_error(recorder.scope));
    scope_free(recorder.scope);
    if (input_was_withheld())
        VEC_PUSH(scope, recording->warnings,
                 "the runs were not given what was piped in, since a pipe can be read only once; "
                 "redirect standard input from a file");
    if (error)
        scope_fail(scope, "%s", error);
}
