#include "run/record_process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folder.h"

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

static bool is_alive(const RecordJob *job)
{
    return job->state == JOB_RUNNING || job->state == JOB_LINGERING;
}

static void jobs_kill(void *resource)
{
    const RecordJobs *jobs = resource;
    for (size_t i = 0; i < jobs->count; i++) {
        if (!is_alive(&jobs->items[i]))
            continue;
        kill(-jobs->items[i].leader, SIGKILL);
        while (waitpid(-jobs->items[i].leader, NULL, 0) > 0)
            continue;
    }
}

RecordJobs *jobs_new(Scope *scope, size_t count)
{
    RecordJobs *jobs = NEW(scope, RecordJobs, 1);
    *jobs = (RecordJobs){scope, NEW(scope, RecordJob, count), count};
    scope_defer(scope, jobs_kill, jobs);
    /* Orphans become our children, and no exit status is thrown away. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    return jobs;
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

/* Returns 0 or an error number. */
static int spawn(pid_t *pid, char *const *words, char *const *environment, const char *log)
{
    /* Opened again by its path, a file has a position of its own in each run. */
    const char *input = input_is(S_IFREG) ? "/proc/self/fd/0" : "/dev/null";
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    bool is_ready =
        !posix_spawn_file_actions_addopen(&files, STDERR_FILENO, input, O_RDONLY, 0) &&
        !posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDIN_FILENO) &&
        !posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600) &&
        !posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    int error =
        is_ready ? posix_spawn(pid, words[0], &files, &attributes, words, environment) : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static char *const *null_ended(Scope *scope, Strings strings)
{
    char **array = NEW(scope, char *, strings.count + 1);
    return memcpy(array, strings.items, strings.count * sizeof *array);
}

void jobs_start(RecordJobs *jobs, size_t index, Strings words, Strings environment, const char *log)
{
    Scope *scope = jobs->scope;
    RecordJob *job = &jobs->items[index];
    int error = spawn(&job->leader, null_ended(scope, words), null_ended(scope, environment), log);
    if (error)
        scope_fail_at(scope, words.items[0], 0, "cannot run: %s", strerror(error));
    job->state = JOB_RUNNING;
}

static void job_update(RecordJob *job)
{
    int status = 0;
    pid_t pid = 0;
    while ((pid = waitpid(-job->leader, &status, WNOHANG)) > 0)
        if (pid == job->leader)
            *job = (RecordJob){JOB_LINGERING, pid, status};
    if (pid < 0)
        job->state = JOB_ENDED;
}

void jobs_wait(RecordJobs *jobs)
{
    sigset_t held = held_signals();
    int number = sigtimedwait(&held, NULL, &(struct timespec){.tv_sec = 1});
    if (number > 0 && number != SIGCHLD)
        scope_fail(jobs->scope, "interrupted by signal %d (%s); no runs were kept", number,
                   strsignal(number));
    for (size_t i = 0; i < jobs->count; i++)
        if (is_alive(&jobs->items[i]))
            job_update(&jobs->items[i]);
}

size_t jobs_count(const RecordJobs *jobs, JobState state)
{
    size_t count = 0;
    for (size_t i = 0; i < jobs->count; i++)
        count += jobs->items[i].state == state;
    return count;
}
