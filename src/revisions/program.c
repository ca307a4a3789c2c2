#include "revisions/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "record/process.h"

enum { LOG_KEPT_BYTES = 8192, CANNOT_START = 127 };

/* Its output goes to files in memory. A pipe would be held open by a server that a build starts. */
typedef struct {
    pid_t pid; /* 0 once it has ended. */
    int output, errors;
} ChildProgram;

static void child_close(void *resource)
{
    const ChildProgram *child = resource;
    if (child->pid > 0) {
        kill(child->pid, SIGKILL); /* It may not have its own group yet. */
        kill(-child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    close(child->output);
    close(child->errors);
}

static _Noreturn void child_become(const ChildProgram *child, const char *folder, char **words,
                                   bool is_log)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (dup2(child->output, STDOUT_FILENO) >= 0 &&
        dup2(is_log ? child->output : child->errors, STDERR_FILENO) >= 0 &&
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 && chdir(folder) == 0) {
        for (; words[1] && strchr(*words, '=') && strcspn(*words, "=") < strcspn(*words, "/");
             words++)
            putenv(*words);
        execvp(*words, words);
    }
    dprintf(STDERR_FILENO, "%s: cannot run: %s\n", *words, strerror(errno));
    _exit(CANNOT_START);
}

static Text file_end(Scope *scope, int file, off_t most)
{
    Text text = {.scope = scope};
    char block[1 << 14];
    off_t size = lseek(file, 0, SEEK_END);
    off_t at = most && size > most ? size - most : 0;
    for (ssize_t length; at < size && (length = pread(file, block, sizeof block, at)) > 0;
         at += length)
        text_add_bytes(&text, block, (size_t)length);
    return text;
}

ProgramOutcome program_run(Scope *scope, const char *folder, const Strings *words, bool is_log)
{
    Scope *running = scope_child(scope);
    char **array = NEW(running, char *, words->count + 1);
    memcpy(array, words->items, words->count * sizeof *array);
    ChildProgram *child = NEW(running, ChildProgram, 1);
    *child =
        (ChildProgram){0, memfd_create("output", MFD_CLOEXEC), memfd_create("errors", MFD_CLOEXEC)};
    scope_defer(running, child_close, child);
    signal(SIGCHLD, SIG_DFL);
    if (child->output < 0 || child->errors < 0 || (child->pid = fork()) < 0)
        scope_fail_at(scope, words->items[0], 0, "cannot run: %s", strerror(errno));
    if (!child->pid)
        child_become(child, folder, array, is_log);

    ProgramOutcome outcome = {0};
    while (waitpid(child->pid, &outcome.status, WNOHANG) == 0)
        interrupts_wait(scope);
    child->pid = 0;
    outcome.output = file_end(scope, child->output, is_log ? LOG_KEPT_BYTES : 0);
    Text errors = file_end(scope, child->errors, LOG_KEPT_BYTES);
    outcome.errors = errors.length ? string_trim(errors.data) : "";
    scope_free(running);
    return outcome;
}

/* Adds the word that starts here, and returns where it ends. */
static const char *take_word(const char *command, const char *at, Text *word)
{
    char quote = '\0';
    for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
            text_add_bytes(word, ++at, 1);
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        else if (!quote && strchr("&|;<>`$", *at))
            scope_fail(word->scope,
                       "no shell reads the '%c' in \"%s\"; give each command on its own, put the "
                       "character in quotes, or use sh -c '...'",
                       *at, command);
        else
            text_add_bytes(word, at, 1);
    }
    if (quote)
        scope_fail(word->scope, "a quote is not closed in: %s", command);
    return at;
}

Strings command_split(Scope *scope, const char *command)
{
    Strings words = {0};
    for (const char *at = command; *(at += strspn(at, " \t\r\n"));) {
        Text word = {.scope = scope};
        at = take_word(command, at, &word);
        VEC_PUSH(scope, words, text_string(&word));
    }
    if (!words.count)
        scope_fail(scope, "a command is empty");
    return words;
}

Strings words_of(Scope *scope, const char *const *words)
{
    Strings list = {0};
    for (; *words; words++)
        VEC_PUSH(scope, list, *words);
    return list;
}

void words_append(Scope *scope, Strings *words, Strings more)
{
    for (size_t i = 0; i < more.count; i++)
        VEC_PUSH(scope, *words, more.items[i]);
}

Strings text_pieces(const Text *text, char separator)
{
    Strings pieces = {0};
    for (size_t start = 0, end = 0; start < text->length; start = ++end) {
        while (end < text->length && text->data[end] != separator)
            end++;
        if (end > start)
            VEC_PUSH(text->scope, pieces,
                     string_slice(text->scope, text->data + start, end - start));
    }
    return pieces;
}
