#include "record/profiles.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/count.h"
#include "base/folder.h"
#include "discover/runs.h"
#include "record/heap.h"

enum { SPAWN_FAILED = 127 }; /* How the child of posix_spawn() ends if it cannot exec. */
enum { LONGEST_TRIGGER = 4096 };

#define TRIGGER "desc: Trigger: "
#define BEFORE "--dump-before="
#define CUT_SHORT "left a profile that is cut short; is the disk full?"
#define NEEDS_CALLGRIND "; that takes Callgrind, and a C library whose functions have names"
#define REPEATS                                                                                    \
    "would count its parent's work again, which was not written out before the "                   \
    "fork" NEEDS_CALLGRIND
#define LOSES "lost its work, which was not written out before exec" NEEDS_CALLGRIND
#define HEAP_REPEATS "was forked, and DHAT would count its parent's blocks again; " HEAP_ADVICE
#define HEAP_LOSES "called exec, at which DHAT loses its counts; " HEAP_ADVICE

typedef enum { CALL_FORK = 1, CALL_EXEC = 2 } CallKind;

static const struct {
    const char *function;
    CallKind kind;
} calls[] = {
    {"fork", CALL_FORK},   {"_Fork", CALL_FORK},    {"vfork", CALL_FORK},
    {"execve", CALL_EXEC}, {"execveat", CALL_EXEC}, {"fexecve", CALL_EXEC},
};

typedef struct {
    pid_t pid;
    const char *program;
    bool has_ended;
    bool is_counted;     /* Valgrind's tool runs it, not Valgrind's launcher or the kernel alone. */
    bool repeats_parent; /* It began with a copy of its parent's counts. */
    bool is_spawned;     /* Until its exec, it runs only a few lines of the C library. */
    size_t parts_taken;  /* Since its last exec. */
    Timer timer;
    /* These two outlast the process, since its id may be used again. */
    size_t parts_named;
    bool has_plain_name;
} CountedProcess;

RunProfiles profiles_new(Scope *scope, const Staging *staging, size_t number,
                         const RecordScenario *scenario, bool is_heap)
{
    return (RunProfiles){scope,
                         staging,
                         number,
                         !is_heap &&
                             strings_have(&scenario->valgrind_options, "--instr-atstart=no"),
                         &scenario->markers,
                         is_heap,
                         .processes = {.scope = scope}};
}

static CountedProcess *process_of(RunProfiles *profiles, pid_t pid)
{
    Slot *slot = table_put(&profiles->processes, &pid, sizeof pid);
    if (!slot->value)
        slot->value = NEW(profiles->scope, CountedProcess, 1);
    CountedProcess *process = slot->value;
    process->pid = pid;
    return process;
}

const char *profiles_program(RunProfiles *profiles, pid_t pid)
{
    const char *program = process_of(profiles, pid)->program;
    return program ? program : "valgrind";
}

const char *profiles_living_program(const RunProfiles *profiles)
{
    for (const Slot *slot = table_first(&profiles->processes); slot; slot = table_next(slot)) {
        const CountedProcess *process = slot->value;
        if (!process->has_ended)
            return process->program;
    }
    return NULL;
}

/* Where Valgrind writes when the process ends. Its parts have ".1", ".2" and so on after this. */
static const char *written_path(const RunProfiles *profiles, const CountedProcess *process)
{
    return string_format(profiles->scope, "%s/%zu-%ld", profiles->staging->path, profiles->number,
                         (long)process->pid);
}

void profiles_add_options(const RunProfiles *profiles, Strings *words)
{
    Scope *scope = profiles->scope;
    for (size_t i = 0; i < LENGTH_OF(calls); i++)
        VEC_PUSH(scope, *words,
                 string_format(scope, "--callgrind:dump-before=%s", calls[i].function));
    timer_add_options(scope, profiles->markers, words);
    /* Or a part would hold one thread, and leave the others' counts to be copied or dropped. */
    VEC_PUSH(scope, *words, "--callgrind:separate-threads=no");
    VEC_PUSH(scope, *words, "--callgrind:combine-dumps=no");
    Text pattern = {.scope = scope};
    for (const char *at = profiles->staging->path; *at; at++)
        text_add_repeated(&pattern, *at, *at == '%' ? 2 : 1);
    text_addf(&pattern, "/%zu-%%p", profiles->number);
    VEC_PUSH(scope, *words,
             string_format(scope, "--callgrind:callgrind-out-file=%s", pattern.data));
    VEC_PUSH(scope, *words,
             string_format(scope, "--cachegrind:cachegrind-out-file=%s", pattern.data));
    VEC_PUSH(scope, *words, string_format(scope, "--dhat:dhat-out-file=%s", pattern.data));
}

typedef enum { FILE_ABSENT, FILE_CUT, FILE_COUNTS_NOTHING, FILE_WHOLE } ProfileFileState;

/* Valgrind ignores a failed write, as on a full disk. Callgrind's last line starts with "totals:",
 * and Cachegrind's with "summary:". DHAT closes a list and an object. Callgrind makes an empty file
 * when it starts. */
static ProfileFileState file_state(const char *path)
{
    char tail[1024];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FILE_ABSENT;
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t length =
        pread(file, tail, sizeof tail - 1, count_max(0, size - (off_t)sizeof tail + 1));
    close(file);
    if (length <= 0 || tail[length - 1] != '\n')
        return length ? FILE_CUT : FILE_ABSENT;
    tail[length - 1] = '\0';
    if (string_ends(tail, "\"\n ]\n}"))
        return FILE_WHOLE;
    const char *line = strrchr(tail, '\n');
    if (!line || !(string_starts(line, "\ntotals:") || string_starts(line, "\nsummary:")))
        return FILE_CUT;
    return strpbrk(line, "123456789") ? FILE_WHOLE : FILE_COUNTS_NOTHING;
}

/* The kind of call before which a part with this trigger was written, or 0. */
static unsigned call_kind(const char *trigger)
{
    for (size_t i = 0; string_starts(trigger, BEFORE) && i < LENGTH_OF(calls); i++)
        if (string_equal(trigger + strlen(BEFORE), calls[i].function))
            return calls[i].kind;
    return 0;
}

/* Why a part was written. */
static const char *part_trigger(const RunProfiles *profiles, const char *path)
{
    char trigger[LONGEST_TRIGGER] = "";
    char *line = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "re");
    ssize_t length = -1;
    while (file && (length = getline(&line, &capacity, file)) > 0 &&
           !string_starts(line, "events:")) {
        line[length - 1] = '\0';
        if (string_starts(line, TRIGGER))
            snprintf(trigger, sizeof trigger, "%s", line + strlen(TRIGGER));
    }
    int error = length < 0 && !(file && feof(file)) ? errno : 0;
    free(line);
    if (file)
        fclose(file);
    if (error)
        scope_fail_at(profiles->scope, path, 0, "cannot read: %s", strerror(error));
    return string_copy(profiles->scope, trigger);
}

static void keep_file(RunProfiles *profiles, CountedProcess *process, const char *path,
                      bool is_part)
{
    if (!timer_runs(&process->timer, profiles->markers)) {
        unlink(path);
        return;
    }
    profiles->has_counts |= file_state(path) == FILE_WHOLE;
    Text name = {.scope = profiles->scope};
    text_addf(&name, RECORDED_PREFIX "%zu%s%ld", profiles->number,
              profiles->is_heap ? RECORDED_HEAP_INFIX : RECORDED_INFIX, (long)process->pid);
    if (is_part || process->has_plain_name)
        text_addf(&name, ".%zu", ++process->parts_named);
    else
        process->has_plain_name = true;
    if (renameat(AT_FDCWD, path, dirfd(profiles->staging->hidden), name.data) != 0)
        scope_fail_at(profiles->scope, profiles->staging->folder, 0, "cannot write: %s",
                      strerror(errno));
    VEC_PUSH(profiles->scope, profiles->names, name.data);
}

static void pass_marker(RunProfiles *profiles, CountedProcess *process, const Marker *marker)
{
    timer_pass(&process->timer, marker->kind);
    if (marker->kind == MARKER_FAIL)
        profiles->failure = marker->function;
    if (marker->kind != MARKER_RESTART)
        return;
    while (profiles->names.count)
        unlinkat(dirfd(profiles->staging->hidden), profiles->names.items[--profiles->names.count],
                 0);
    profiles->has_counts = false;
}

/* The parts that a process has written since it was last looked at. */
typedef struct {
    unsigned triggers; /* Their kinds of call. */
    bool is_cut;
    bool has_dropped_counts; /* Some were dropped, for holding the parent's counts too. */
} NewParts;

static NewParts take_parts(RunProfiles *profiles, CountedProcess *process)
{
    NewParts parts = {0};
    for (;; process->parts_taken++) {
        const char *path = string_format(profiles->scope, "%s.%zu", written_path(profiles, process),
                                         process->parts_taken + 1);
        if (!path_is_file(path))
            return parts;
        ProfileFileState state = file_state(path);
        parts.is_cut |= state == FILE_ABSENT || state == FILE_CUT;
        const char *trigger = part_trigger(profiles, path);
        parts.triggers |= call_kind(trigger);
        if (process->repeats_parent) {
            parts.has_dropped_counts |= state == FILE_WHOLE;
            unlink(path);
        } else {
            keep_file(profiles, process, path, true);
        }
        const Marker *marker = timer_marker(profiles->markers, trigger);
        /* A spawned child has a new stack, which Callgrind takes for a return from every call. */
        if (marker && !process->is_spawned)
            pass_marker(profiles, process, marker);
    }
}

static const char *follow_fork(RunProfiles *profiles, const ProcessEvent *event)
{
    CountedProcess *parent = process_of(profiles, event->parent);
    CountedProcess *child = process_of(profiles, event->pid);
    NewParts parts = take_parts(profiles, parent);
    child->program = parent->program;
    child->timer = parent->timer;
    child->is_counted = parent->is_counted;
    child->repeats_parent = parent->is_counted && !(parts.triggers & CALL_FORK);
    child->is_spawned = event->change == PROCESS_SPAWNED;
    child->has_ended = false;
    child->parts_taken = 0;
    return parts.is_cut ? CUT_SHORT : parts.has_dropped_counts ? REPEATS : NULL;
}

/* Valgrind's tool is a program such as callgrind-amd64-linux, whose words are its own name, its
 * options, and the command. */
static void identify(Scope *scope, CountedProcess *process)
{
    char program[PATH_MAX] = "";
    if (readlink(string_format(scope, "/proc/%ld/exe", (long)process->pid), program,
                 sizeof program - 1) < 0)
        *program = '\0';
    process->is_counted = string_starts(path_base(program), "callgrind-") ||
                          string_starts(path_base(program), "cachegrind-") ||
                          string_starts(path_base(program), "dhat-");
    FILE *words = fopen(string_format(scope, "/proc/%ld/cmdline", (long)process->pid), "re");
    char *word = NULL;
    size_t capacity = 0;
    for (size_t i = 0; words && getdelim(&word, &capacity, '\0', words) > 0; i++)
        if (!process->is_counted || (i && *word != '-')) {
            snprintf(program, sizeof program, "%s", word);
            break;
        }
    free(word);
    if (words)
        fclose(words);
    process->program = string_copy(scope, path_base(program));
}

static const char *follow_exec(RunProfiles *profiles, CountedProcess *process)
{
    NewParts parts = take_parts(profiles, process);
    if (parts.is_cut)
        return CUT_SHORT;
    bool is_only_library = process->is_spawned && process->repeats_parent;
    bool is_written = parts.triggers & CALL_EXEC;
    if (parts.has_dropped_counts && !is_only_library)
        return REPEATS;
    if (process->is_counted && !is_written && !is_only_library && !profiles->starts_off)
        return profiles->is_heap ? HEAP_LOSES : LOSES;
    process->repeats_parent = process->is_spawned = false;
    process->parts_taken = 0;
    identify(profiles->scope, process);
    return NULL;
}

static const char *follow_end(RunProfiles *profiles, CountedProcess *process, int status)
{
    process->has_ended = true;
    NewParts parts = take_parts(profiles, process);
    const char *path = written_path(profiles, process);
    ProfileFileState state = file_state(path);
    if (parts.is_cut || state == FILE_CUT)
        return CUT_SHORT;
    /* A signal that can be caught leaves no profile only if it comes before the program starts. */
    bool never_started = WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL;
    if (state == FILE_ABSENT)
        return process->is_counted && !never_started ? "wrote no profile, so its work is lost"
                                                     : NULL;
    if (!process->repeats_parent) {
        keep_file(profiles, process, path, false);
        return NULL;
    }
    unlink(path);
    if (process->is_spawned && WIFEXITED(status) && WEXITSTATUS(status) == SPAWN_FAILED)
        return NULL;
    if (profiles->is_heap)
        return HEAP_REPEATS;
    return parts.has_dropped_counts || state == FILE_WHOLE ? REPEATS : NULL;
}

const char *profiles_follow(RunProfiles *profiles, const ProcessEvent *event)
{
    if (event->change == PROCESS_EXECED)
        return follow_exec(profiles, process_of(profiles, event->pid));
    if (event->change == PROCESS_ENDED)
        return follow_end(profiles, process_of(profiles, event->pid), event->status);
    return follow_fork(profiles, event);
}
