#include "record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/table.h"

enum { WAIT_MILLISECONDS = 1000, CANNOT_RUN = 127 };

/* The kernel traces each thread, and a process is its first thread. */
typedef struct {
    pid_t id;
    pid_t process;
    void *owner;  /* NULL unless it is alive, and we know what started it. */
    bool is_held; /* It reported before its parent did, and stands still until then. */
} Thread;

struct ProcessTracer {
    Scope *scope;
    void (*handle)(const ProcessEvent *event);
    Table threads; /* By id. */
    int signals;
};

static bool can_run(const char *path)
{
    if (!path_is_folder(path))
        return access(path, X_OK) == 0;
    errno = EISDIR;
    return false;
}

const char *program_find(Scope *scope, const char *name)
{
    if (strchr(name, '/'))
        return can_run(name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
        size_t length = strcspn(at, ":");
        const char *path = path_join(scope, length ? string_slice(scope, at, length) : ".", name);
        if (can_run(path))
            return path;
        if (!*(at += length))
            break;
    }
    errno = ENOENT;
    return NULL;
}

const char *program_need(Scope *scope, const char *name)
{
    const char *program = program_find(scope, name);
    if (!program)
        scope_fail_at(scope, name, 0, "cannot run: %s",
                      strchr(name, '/') ? strerror(errno) : "no such program is on PATH");
    return program;
}

static sigset_t held_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGINT, SIGQUIT, SIGTERM};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < LENGTH_OF(numbers); i++)
        sigaddset(&set, numbers[i]);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* As by nohup. */
        sigaddset(&set, SIGHUP);
    return set;
}

static void interrupts_release(void *mask)
{
    if (sigismember(mask, SIGCHLD) && sigismember(mask, SIGINT))
        return; /* They are held further out as well. */
    /* A second interrupt must not cut off the report of the first. */
    sigset_t held = held_signals();
    while (sigtimedwait(&held, NULL, &(struct timespec){0}) > 0)
        continue;
    sigprocmask(SIG_SETMASK, mask, NULL);
}

void interrupts_hold(Scope *scope)
{
    sigset_t held = held_signals();
    sigset_t *before = NEW(scope, sigset_t, 1);
    sigprocmask(SIG_BLOCK, &held, before);
    scope_defer(scope, interrupts_release, before);
}

/* The signal is left pending, so that a caller who goes on after a failure meets it too. */
static _Noreturn void fail_interrupted(Scope *scope, int number)
{
    raise(number);
    scope_fail(scope, "interrupted by signal %d (%s); no runs were kept", number,
               strsignal(number));
}

static void take_signal(Scope *scope, sigset_t set, time_t seconds)
{
    int number = sigtimedwait(&set, NULL, &(struct timespec){.tv_sec = seconds});
    if (number > 0 && number != SIGCHLD)
        fail_interrupted(scope, number);
}

void interrupts_check(Scope *scope)
{
    sigset_t set = held_signals();
    sigdelset(&set, SIGCHLD);
    take_signal(scope, set, 0);
}

void interrupts_wait(Scope *scope)
{
    take_signal(scope, held_signals(), 1);
}

static bool input_is(mode_t type)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

bool input_was_withheld(void)
{
    int waiting = 0;
    return input_is(S_IFIFO) && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

static Thread *thread_of(ProcessTracer *tracer, pid_t id)
{
    Slot *slot = table_put(&tracer->threads, &id, sizeof id);
    if (!slot->value)
        slot->value = NEW(tracer->scope, Thread, 1);
    Thread *thread = slot->value;
    thread->id = id;
    return thread;
}

static bool is_running_process(const Thread *thread)
{
    return thread && (thread->is_held || (thread->owner && thread->id == thread->process));
}

/* Waits for any one traced thread. One that stops was started just now, and is killed too. */
static pid_t reap(int options)
{
    int status = 0;
    pid_t id = waitpid(-1, &status, __WALL | options);
    if (id > 0 && WIFSTOPPED(status))
        kill(id, SIGKILL);
    return id;
}

static void tracer_close(void *resource)
{
    const ProcessTracer *tracer = resource;
    for (const Slot *slot = table_first(&tracer->threads); slot; slot = table_next(slot))
        if (is_running_process(slot->value))
            kill(((const Thread *)slot->value)->id, SIGKILL);
    /* Waiting until no child is left would hang on one that a shell handed to us with exec. */
    for (const Slot *slot = table_first(&tracer->threads); slot; slot = table_next(slot)) {
        const Thread *thread = slot->value;
        siginfo_t unused;
        while (is_running_process(thread) &&
               waitid(P_PID, (id_t)thread->id, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0)
            reap(0);
    }
    while (reap(WNOHANG) > 0)
        continue;
    close(tracer->signals);
}

ProcessTracer *tracer_new(Scope *scope, void (*handle)(const ProcessEvent *event))
{
    ProcessTracer *tracer = NEW(scope, ProcessTracer, 1);
    *tracer = (ProcessTracer){scope, handle, {.scope = scope}, -1};
    sigset_t held = held_signals();
    if ((tracer->signals = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC)) < 0)
        scope_fail(scope, "cannot wait for signals: %s", strerror(errno));
    scope_defer(scope, tracer_close, tracer);
    /* Orphans become our children, since a container may have nothing else to reap them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    return tracer;
}

/* ptrace() takes numbers in place of a pointer. */
static long trace(int request, pid_t id, long number)
{
    return syscall(SYS_ptrace, (long)request, (long)id, 0L, number);
}

static char *const *null_ended(Scope *scope, Strings strings)
{
    char **array = NEW(scope, char *, strings.count + 1);
    return memcpy(array, strings.items, strings.count * sizeof *array);
}

/* In the child. It goes on once a byte says that it is traced, and ends if we were killed first. */
static _Noreturn void become(char *const *words, char *const *environment, const Launch *launch,
                             const int gate[2])
{
    char byte = 0;
    close(gate[1]);
    if (read(gate[0], &byte, 1) != 1)
        _exit(CANNOT_RUN);
    setsid();
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    /* Opened again by its path, a file has a position of its own in each run. */
    int input = open(input_is(S_IFREG) ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC);
    /* Either may have a standard stream's number, if we were started without that stream. */
    input = fcntl(input, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int errors = fcntl(launch->output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int output = launch->standard_output ? launch->standard_output : errors;
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0 &&
        dup2(input, STDIN_FILENO) >= 0 && (!launch->directory || chdir(launch->directory) == 0))
        execve(words[0], words, environment);
    dprintf(STDERR_FILENO, "%s: cannot run: %s\n", words[0], strerror(errno));
    _exit(CANNOT_RUN);
}

pid_t tracer_start(ProcessTracer *tracer, Launch launch, void *owner)
{
    Scope *scope = tracer->scope;
    char *const *words = null_ended(scope, launch.words);
    char *const *environment = null_ended(scope, launch.environment);
    int gate[2];
    if (pipe2(gate, O_CLOEXEC) != 0)
        scope_fail(scope, "cannot start a run: %s", strerror(errno));
    pid_t pid = fork();
    if (pid == 0)
        become(words, environment, &launch, gate);
    long options = PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                   PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC;
    bool is_traced = pid > 0 && trace(PTRACE_SEIZE, pid, options) == 0 && write(gate[1], "", 1) > 0;
    int error = errno;
    close(gate[0]);
    close(gate[1]);
    if (pid < 0)
        scope_fail(scope, "cannot start a run: %s", strerror(error));
    if (!is_traced)
        scope_fail(scope,
                   "cannot follow a run's processes with ptrace: %s; allow it in this sandbox, and "
                   "do not run record under a debugger or strace -f",
                   strerror(error));
    *thread_of(tracer, pid) = (Thread){pid, pid, owner, false};
    return pid;
}

static void thread_ended(const ProcessTracer *tracer, Thread *thread, int status)
{
    Thread was = *thread;
    *thread = (Thread){.id = was.id};
    if (was.owner && was.id == was.process)
        tracer->handle(&(ProcessEvent){PROCESS_ENDED, was.owner, was.id, .status = status});
}

static void thread_started(ProcessTracer *tracer, const Thread *parent, bool is_spawned)
{
    unsigned long message = 0;
    if (ptrace(PTRACE_GETEVENTMSG, parent->id, NULL, &message) != 0)
        return; /* The parent was killed meanwhile. */
    pid_t id = (pid_t)message;
    bool is_process = syscall(SYS_tgkill, parent->process, id, 0) != 0;
    Thread *thread = thread_of(tracer, id);
    bool was_held = thread->is_held;
    *thread = (Thread){id, is_process ? id : parent->process, parent->owner, false};
    if (is_process)
        tracer->handle(&(ProcessEvent){is_spawned ? PROCESS_SPAWNED : PROCESS_FORKED, parent->owner,
                                       id, .parent = parent->process});
    if (was_held)
        trace(PTRACE_CONT, id, 0);
}

static void thread_stopped(ProcessTracer *tracer, Thread *thread, int status)
{
    int event = status >> 16;
    if (!thread->owner) {
        thread->is_held = true;
        return;
    }
    if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK || event == PTRACE_EVENT_CLONE)
        thread_started(tracer, thread, event == PTRACE_EVENT_VFORK);
    if (event == PTRACE_EVENT_EXEC)
        tracer->handle(&(ProcessEvent){PROCESS_EXECED, thread->owner, .pid = thread->process});
    /* One that SIGSTOP stopped stays so until SIGCONT. With no event, a signal is passed on. */
    bool stays = event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP;
    trace(stays ? PTRACE_LISTEN : PTRACE_CONT, thread->id, event ? 0 : WSTOPSIG(status));
}

void tracer_wait(ProcessTracer *tracer, struct pollfd *files, size_t count)
{
    files[0] = (struct pollfd){tracer->signals, .events = POLLIN};
    poll(files, count, WAIT_MILLISECONDS);
    for (struct signalfd_siginfo sent; read(tracer->signals, &sent, sizeof sent) > 0;)
        if (sent.ssi_signo != SIGCHLD)
            fail_interrupted(tracer->scope, (int)sent.ssi_signo);
    int status = 0;
    for (pid_t id; (id = waitpid(-1, &status, WNOHANG | __WALL)) > 0;)
        if (WIFSTOPPED(status))
            thread_stopped(tracer, thread_of(tracer, id), status);
        else
            thread_ended(tracer, thread_of(tracer, id), status);
}
