#include "record/record.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

#include "base/count.h"
#include "base/folder.h"
#include "record/ending.h"
#include "record/heap.h"
#include "record/layout.h"
#include "record/output.h"
#include "record/profiles.h"

#define DWARF_HINT                                                                                 \
    "this Valgrind cannot read Clang's DWARF 5; build with -gdwarf-4, or use Valgrind 3.20 or "    \
    "later"

typedef struct Recorder Recorder;

/* A scenario while it is recorded. */
typedef struct {
    const RecordScenario *scenario;
    Strings command; /* With the program's path evened out. */
    Staging *staging;
    RunLayout layout;
    bool is_warm;
    Strings names; /* Of the profiles of the runs that have ended. */
    Table endings; /* In how many of them each was seen. */
} Subject;

typedef struct {
    Recorder *recorder;
    Subject *subject;
    size_t number; /* From 0. A warm-up borrows the first run's. */
    bool is_warm_up;
    bool is_heap;
    /* The rest is set when it starts. */
    Scope *scope; /* Until it ends. */
    double start;
    pid_t command; /* 0 once that has ended. */
    size_t living; /* Processes. */
    RunOutput *output;
    RunProfiles profiles;
    Strings endings; /* Those that are neither a success nor a sure failure. */
} RecordedRun;

typedef VEC(RecordedRun *) RecordedRuns;

struct Recorder {
    Scope *keep;
    Scope *scope;
    Recording *recording;
    const char *valgrind;
    ProcessTracer *tracer;
    RecordedRuns waiting, running;
    RecordProgress progress;
};

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Strings command_find(Scope *scope, const Strings *words)
{
    const char *program = program_need(scope, words->items[0]);
    Strings command = {0};
    for (size_t i = 0; i < words->count; i++)
        VEC_PUSH(scope, command, i ? words->items[i] : layout_even_path(scope, program));
    return command;
}

static Strings valgrind_words(const RecordedRun *run)
{
    /* The user's options come later, and so win. Another tool ignores what starts "--callgrind:".
     */
    static const char *const defaults[] = {
        "--tool=callgrind",
        "--command-line-only=yes", /* No .valgrindrc and no VALGRIND_OPTS, in children either. */
        "--quiet",
        "--vgdb=no", /* A killed run would leave its pipes behind. */
        "--trace-children=yes",
        "--fair-sched=try",           /* Or a thread that spins may starve the rest. */
        "--callgrind:dump-instr=yes", /* To tell steady code from noisy on one line. */
    };
    const Strings *options = &run->subject->scenario->valgrind_options;
    const Strings *command = &run->subject->command;
    Strings words = {0};
    VEC_PUSH(run->scope, words, run->recorder->valgrind);
    for (size_t i = 0; i < LENGTH_OF(defaults); i++)
        VEC_PUSH(run->scope, words, defaults[i]);
    if (run->is_heap)
        heap_add_options(run->scope, options, &words);
    for (size_t i = 0; !run->is_heap && i < options->count; i++)
        VEC_PUSH(run->scope, words, options->items[i]);
    /* The program meets the same Valgrind as in the counted runs, but is many times faster. */
    if (run->is_warm_up)
        VEC_PUSH(run->scope, words, "--callgrind:instr-atstart=no");
    profiles_add_options(&run->profiles, &words);
    for (size_t i = 0; i < command->count; i++)
        VEC_PUSH(run->scope, words, command->items[i]);
    return words;
}

static void run_start(RecordedRun *run)
{
    Recorder *recorder = run->recorder;
    Subject *subject = run->subject;
    Scope *scope = run->scope = scope_child(recorder->scope);
    run->output = run_output_open(scope);
    run->profiles = profiles_new(scope, subject->staging, run->is_warm_up ? 0 : run->number + 1,
                                 subject->scenario, run->is_heap);
    RunLayout layout = subject->layout;
    layout.is_for_heap = run->is_heap;
    Launch launch = {valgrind_words(run), layout_environment(scope, &layout, run->number),
                     run->output->writer, .directory = subject->scenario->directory};
    run->start = seconds_now();
    run->command = tracer_start(recorder->tracer, launch, run);
    run->living = 1;
    VEC_PUSH(recorder->scope, recorder->running, run);
}

/* `what` follows the run's name. */
static _Noreturn void run_fail(const RecordedRun *run, const char *what)
{
    run_output_take(run->output);
    run->recorder->recording->last_output = run_output_last_lines(run->recorder->keep, run->output);
    const char *name =
        run->is_warm_up
            ? "the warm-up run"
            : string_format(run->scope, "%srun %zu", run->is_heap ? "heap " : "", run->number + 1);
    const RecordScenario *scenario = run->subject->scenario;
    if (scenario->benchmark)
        name = string_format(run->scope, "%s of the benchmark '%s'", name, scenario->benchmark);
    scope_fail_at(run->scope, scenario->command.items[0], 0, "%s %s; no runs were kept%s", name,
                  what, run->output->has_unread_dwarf ? "; " DWARF_HINT : "");
}

static _Noreturn void process_fail(RecordedRun *run, pid_t pid, const char *what)
{
    run_fail(run, string_format(run->scope, "cannot be counted: its process '%s' %s",
                                profiles_program(&run->profiles, pid), what));
}

static void judge_ending(RecordedRun *run, const ProcessEvent *event)
{
    bool is_allowed = run->subject->scenario->may_fail && WIFEXITED(event->status);
    if (event->pid == run->command && event->status && !is_allowed)
        run_fail(run, string_format(run->scope, "under valgrind %s",
                                    ending_text(run->scope, event->status)));
    if (ending_is_failure(event->status))
        process_fail(run, event->pid, ending_text(run->scope, event->status));
    if (event->status)
        strings_add_once(run->scope, &run->endings,
                         string_format(run->scope, "'%s' %s",
                                       profiles_program(&run->profiles, event->pid),
                                       ending_text(run->scope, event->status)));
    if (event->pid == run->command)
        run->command = 0;
    run->living--;
}

static void follow_process(const ProcessEvent *event)
{
    RecordedRun *run = event->owner;
    if (event->change == PROCESS_ENDED)
        judge_ending(run, event);
    else if (event->change != PROCESS_EXECED)
        run->living++;
    const char *fault = profiles_follow(&run->profiles, event);
    if (fault && !run->is_warm_up)
        process_fail(run, event->pid, fault);
}

static void run_check_counted(const RecordedRun *run)
{
    const RecordScenario *scenario = run->subject->scenario;
    const char *failure = run->profiles.failure;
    if (failure)
        run_fail(run, string_format(run->scope, "failed: it called %.*s",
                                    (int)strcspn(failure, "(*"), failure));
    const char *awaited =
        scenario->function ? scenario->function : timer_starter(&scenario->markers);
    if (awaited && !run->profiles.has_counts)
        run_fail(run, string_format(run->scope,
                                    "never ran '%s'; that must be the whole name of a function "
                                    "that is not inlined, in a program that is not stripped",
                                    awaited));
    if (!run->profiles.names.count)
        run_fail(run, "wrote no profile; Valgrind's tool must be callgrind or cachegrind");
}

static void run_keep(const RecordedRun *run)
{
    Recorder *recorder = run->recorder;
    const Strings *names = &run->profiles.names;
    run_check_counted(run);
    for (size_t i = 0; i < names->count; i++)
        VEC_PUSH(recorder->scope, run->subject->names,
                 string_copy(recorder->scope, names->items[i]));
    if (!run->is_heap)
        endings_add_run(&run->subject->endings, &run->endings);
    if (run->output->has_unread_dwarf)
        strings_add_once(recorder->keep, &recorder->recording->warnings,
                         "source lines are missing: " DWARF_HINT);
    recorder->progress.finished++;
}

static void run_finish(RecordedRun *run)
{
    if (run->is_warm_up)
        run->subject->is_warm = true;
    else
        run_keep(run);
    scope_free(run->scope);
}

/* The name of a program that outlives the run's command, or NULL. */
static const char *run_lingering(const RecordedRun *run)
{
    return run->command ? NULL : profiles_living_program(&run->profiles);
}

static void run_check_time(const RecordedRun *run)
{
    int64_t timeout = run->recorder->recording->timeout;
    if (!timeout || seconds_now() - run->start < (double)timeout)
        return;
    const char *what = string_format(run->scope, "took longer than --timeout %s", COUNT(timeout));
    const char *lingering = run_lingering(run);
    run_fail(run, lingering ? string_format(run->scope, "%s: the command left '%s' running", what,
                                            lingering)
                            : what);
}

static void start_runs(Recorder *recorder)
{
    size_t left = 0;
    for (size_t i = 0; i < recorder->waiting.count; i++) {
        RecordedRun *run = recorder->waiting.items[i];
        if (recorder->running.count < recorder->recording->jobs &&
            (run->is_warm_up || run->subject->is_warm))
            run_start(run);
        else
            recorder->waiting.items[left++] = run;
    }
    recorder->waiting.count = left;
}

/* `files` has room for one more than the jobs. */
static void await_runs(Recorder *recorder, struct pollfd *files)
{
    RecordedRuns *running = &recorder->running;
    for (size_t i = 0; i < running->count; i++)
        files[i + 1] = (struct pollfd){running->items[i]->output->reader, .events = POLLIN};
    tracer_wait(recorder->tracer, files, running->count + 1);
    size_t left = 0;
    for (size_t i = 0; i < running->count; i++) {
        RecordedRun *run = running->items[i];
        run_output_take(run->output);
        if (run->living) {
            run_check_time(run);
            running->items[left++] = run;
        } else {
            run_finish(run);
        }
    }
    running->count = left;
}

static void show_progress(const Recorder *recorder, double start)
{
    RecordProgress progress = recorder->progress;
    progress.seconds = (long)(seconds_now() - start);
    for (size_t i = 0; i < recorder->running.count; i++) {
        const RecordedRun *run = recorder->running.items[i];
        progress.is_warming_up |= run->is_warm_up;
        progress.lingering = progress.lingering ? progress.lingering : run_lingering(run);
    }
    recorder->recording->show(recorder->recording->context, progress);
}

static void queue_run(Recorder *recorder, RecordedRun planned)
{
    RecordedRun *run = NEW(recorder->scope, RecordedRun, 1);
    *run = planned;
    VEC_PUSH(recorder->scope, recorder->waiting, run);
    recorder->progress.total += !run->is_warm_up;
}

static void subject_open(Recorder *recorder, Subject *subject, const RecordScenario *scenario)
{
    const Recording *recording = recorder->recording;
    *subject = (Subject){scenario, command_find(recorder->scope, &scenario->command),
                         .is_warm = !recording->warms_up || scenario->benchmark,
                         .endings = {.scope = recorder->scope}};
    subject->staging = staging_open(recorder->scope, scenario->folder, scenario->first_run > 0);
    subject->layout =
        (RunLayout){&subject->command,
                    &recording->kept_variables,
                    staging_add_library(subject->staging, preload_library, preload_library_size),
                    recording->is_seeded,
                    scenario->variables,
                    .is_for_heap = false};
    if (!subject->is_warm)
        queue_run(recorder,
                  (RecordedRun){recorder, subject, scenario->first_run, .is_warm_up = true});
    for (size_t i = 0; i < scenario->runs; i++) {
        queue_run(recorder, (RecordedRun){recorder, subject, .number = scenario->first_run + i});
        if (scenario->has_heap)
            queue_run(recorder,
                      (RecordedRun){recorder, subject, scenario->first_run + i, .is_heap = true});
    }
}

static void subject_check_heap(Scope *scope, const Subject *subject)
{
    const RecordScenario *scenario = subject->scenario;
    const char *fault =
        scenario->has_heap ? heap_fault(scope, subject->staging->path, &subject->names) : NULL;
    if (fault)
        scope_fail_at(scope, scenario->command.items[0], 0,
                      "%s; " HEAP_ADVICE "; no runs were kept", fault);
}

static void subject_publish(Scope *scope, Subject *subject)
{
    VEC_SORT(subject->names, string_order);
    Manifest manifest = {
        .command = subject->scenario->command,
        .files = subject->names,
        .is_seeded = subject->layout.is_seeded,
        .endings = endings_list(scope, &subject->endings, subject->scenario->runs),
    };
    staging_publish(subject->staging, manifest);
}

/* A manifest with no runs, which stands for a suite or for a benchmark that was skipped. */
typedef struct {
    Staging *staging;
    Manifest manifest;
} Placeholder;

typedef VEC(Placeholder) Placeholders;

static void suite_open(Scope *scope, const RecordSuite *suite, Placeholders *placeholders)
{
    VEC_PUSH(
        scope, *placeholders,
        (Placeholder){staging_open(scope, suite->folder, false), {.benchmarks = suite->listed}});
}

/* A skipped one's folder may hold those of others by now. */
static void skipped_open(Scope *scope, const RecordSuite *suite, Placeholders *placeholders)
{
    for (size_t i = 0; i < suite->skipped.count; i++) {
        const char *folder = path_join(scope, suite->folder, suite->skipped.items[i]);
        VEC_PUSH(scope, *placeholders, (Placeholder){.staging = staging_open(scope, folder, true)});
    }
}

/* Each scenario keeps its folder open. The runs inherit the limit, so it is raised only if need be.
 */
static void allow_open_files(size_t folders)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && folders > limit.rlim_cur / 2)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static void record_within(Scope *scope, void *context)
{
    Recorder *recorder = context;
    const Recording *recording = recorder->recording;
    const char *valgrind = program_find(scope, "valgrind");
    if (!valgrind)
        scope_fail(scope, "record needs valgrind, which is not on PATH; install it");
    recorder->valgrind = layout_valgrind(scope, valgrind);
    /* The scope undoes these in reverse: no process writes while a folder is cleared, and no
     * interrupt cuts either short. */
    interrupts_hold(scope);
    size_t folders = recording->scenarios.count;
    for (size_t i = 0; i < recording->suites.count; i++)
        folders += recording->suites.items[i].skipped.count;
    allow_open_files(folders);
    Placeholders placeholders = {0};
    for (size_t i = 0; i < recording->suites.count; i++)
        suite_open(scope, &recording->suites.items[i], &placeholders);
    Subject *subjects = NEW(scope, Subject, recording->scenarios.count);
    for (size_t i = 0; i < recording->scenarios.count; i++)
        subject_open(recorder, &subjects[i], &recording->scenarios.items[i]);
    for (size_t i = 0; i < recording->suites.count; i++)
        skipped_open(scope, &recording->suites.items[i], &placeholders);
    recorder->tracer = tracer_new(scope, follow_process);

    struct pollfd *files = NEW(scope, struct pollfd, recording->jobs + 1);
    for (double start = seconds_now(); recorder->waiting.count || recorder->running.count;) {
        start_runs(recorder);
        show_progress(recorder, start);
        await_runs(recorder, files);
    }
    for (size_t i = 0; i < recording->scenarios.count; i++)
        subject_check_heap(scope, &subjects[i]);
    /* These come first, so that a suite which stops short here says what it lacks. */
    for (size_t i = 0; i < placeholders.count; i++)
        staging_publish(placeholders.items[i].staging, placeholders.items[i].manifest);
    for (size_t i = 0; i < recording->scenarios.count; i++)
        subject_publish(scope, &subjects[i]);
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
