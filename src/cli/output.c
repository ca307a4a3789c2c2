#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/unicode.h"

/* A signal handler can be given nothing but a global. */
static char temporary[PATH_MAX];

static void on_signal(int number)
{
    unlink(temporary);
    signal(number, SIG_DFL);
    raise(number);
}

static void output_abandon(void *resource)
{
    const Output *output = resource;
    if (output->descriptor > STDERR_FILENO)
        close(output->descriptor);
    if (output->path)
        unlink(temporary);
}

static _Noreturn void fail_write(const Output *output)
{
    scope_fail_at(output->scope, output->label, 0, "cannot write: %s", strerror(errno));
}

static void open_temporary(Output *output, const struct stat *existing)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    char resolved[PATH_MAX];
    const char *path = existing && realpath(output->label, resolved)
                           ? string_copy(output->scope, resolved)
                           : output->label;
    snprintf(temporary, sizeof temporary, "%.*s.symsift-XXXXXX", (int)(path_base(path) - path),
             path);
    for (size_t i = 0; i < LENGTH_OF(signals); i++)
        if (signal(signals[i], on_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    if ((output->descriptor = mkostemp(temporary, O_CLOEXEC)) < 0)
        fail_write(output);
    output->path = path;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(output->descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
}

void output_reserve_standard(void)
{
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        if (fcntl(number, F_GETFD) < 0 && open("/", O_PATH) < 0)
            return;
}

static bool is_same_file(int descriptor, const struct stat *other)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == other->st_dev &&
           status.st_ino == other->st_ino;
}

/* The open descriptor that the path stands for, or -1. Whoever opened it may be appending to a log,
 * which opening or replacing the file would lose. */
static int descriptor_named(const char *path, const struct stat *existing)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < LENGTH_OF(folders); i++) {
        const char *digits = string_starts(path, folders[i]) ? path + strlen(folders[i]) : "";
        int64_t number;
        if (count_parse(digits, strlen(digits), &number) && number <= INT_MAX)
            return (int)number;
    }
    if (string_equal(path, "/dev/stdout") || (existing && is_same_file(STDOUT_FILENO, existing)))
        return STDOUT_FILENO;
    if (string_equal(path, "/dev/stderr") || (existing && is_same_file(STDERR_FILENO, existing)))
        return STDERR_FILENO;
    return -1;
}

Output *output_open(Scope *scope, const char *path)
{
    Output *output = NEW(scope, Output, 1);
    *output = (Output){scope, "standard output", .descriptor = STDOUT_FILENO};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (!path || string_equal(path, "-"))
        return output;
    output->label = path;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if ((output->descriptor = descriptor_named(path, exists ? &status : NULL)) >= 0)
        return output;
    scope_defer(scope, output_abandon, output);
    if (!exists || S_ISREG(status.st_mode))
        open_temporary(output, exists ? &status : NULL);
    else if ((output->descriptor = open(path, O_WRONLY | O_CLOEXEC)) < 0)
        fail_write(output);
    return output;
}

void output_write(Output *output, const Text *text)
{
    for (size_t done = 0; done < text->length && !output->is_closed;) {
        ssize_t written = write(output->descriptor, text->data + done, text->length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EPIPE)
            output->is_closed = true;
        else if (errno != EINTR)
            fail_write(output);
    }
}

void output_commit(Output *output)
{
    if (output->path && (fsync(output->descriptor) != 0 || rename(temporary, output->path) != 0))
        fail_write(output);
    output->path = NULL;
}

Style output_style(const Output *output, bool shows_all)
{
    enum { USUAL_WIDTH = 80 };
    if (!isatty(output->descriptor))
        return (Style){.shows_all = shows_all};
    struct winsize size = {0};
    ioctl(output->descriptor, TIOCGWINSZ, &size);
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool has_colour = !(no_colour && *no_colour) && !(terminal && string_equal(terminal, "dumb"));
    return (Style){shows_all, has_colour, size.ws_col ? size.ws_col : USUAL_WIDTH, NULL};
}

bool output_is_stderr(const Output *output)
{
    struct stat mine;
    return fstat(output->descriptor, &mine) == 0 && is_same_file(STDERR_FILENO, &mine);
}

void diagnose(Scope *scope, const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "symsift: %s\n", unicode_printable(scope, message));
}
