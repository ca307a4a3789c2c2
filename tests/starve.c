/* Runs a command line again and again, failing the first allocation, then the second, and so on.
 * Each run must end with a clean error or with the right output, and must leak nothing.
 * What a run writes into the folder "written", if there is one, counts as its output, and is
 * removed. It replaces the C library's allocator, so it also starves zlib and PCRE2. usage: starve
 * SYMSIFT-ARGUMENTS... */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "cli/commands.h"
#include "read/manifest.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name):
 * glibc's names. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

static long until_failure = -1;
static long live;

static bool should_fail(void)
{
    if (until_failure < 0 || until_failure-- > 0)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

void *malloc(size_t size)
{
    return should_fail() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return should_fail() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size)
{
    return !memory ? malloc(size) : should_fail() ? NULL : __libc_realloc(memory, size);
}

void free(void *memory)
{
    live -= memory != NULL;
    __libc_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

enum { CAPTURED_BYTES = 1 << 20, WATCHED_DESCRIPTORS = 32 };

typedef struct {
    Exit exit;
    long held; /* Blocks and descriptors that are in use afterwards. */
    bool has_written;
    char out[CAPTURED_BYTES];
    char errors[CAPTURED_BYTES];
} StarvedRun;

static void take_captured(int descriptor, char *text)
{
    ssize_t length = pread(descriptor, text, CAPTURED_BYTES, 0);
    if (length < 0 || length == CAPTURED_BYTES || ftruncate(descriptor, 0) != 0 ||
        lseek(descriptor, 0, SEEK_SET) != 0)
        abort();
    text[length] = '\0';
}

static bool has_written;

/* Moves a file's bytes to standard output. */
static int take_written(const char *path, const struct stat *status, int type, struct FTW *place)
{
    if (place->level == 0)
        return 0;
    has_written = true;
    /* A recording's manifest has process ids, which differ each time. */
    if (type == FTW_F && !string_ends(path, MANIFEST_NAME)) {
        int file = open(path, O_RDONLY | O_CLOEXEC);
        if (sendfile(STDOUT_FILENO, file, NULL, (size_t)status->st_size) != status->st_size)
            abort();
        close(file);
    }
    return remove(path);
}

static void run_once(StarvedRun *run, int count, char **words, long *nth)
{
    until_failure = *nth;
    run->exit = cli_run(count, words);
    *nth = until_failure;
    until_failure = -1;
    has_written = false;
    nftw("written", take_written, 1, FTW_DEPTH | FTW_PHYS);
    run->has_written = has_written;
    take_captured(STDOUT_FILENO, run->out);
    take_captured(STDERR_FILENO, run->errors);
    run->held = live;
    for (int descriptor = 0; descriptor < WATCHED_DESCRIPTORS; descriptor++)
        run->held += fcntl(descriptor, F_GETFD) >= 0;
}

static bool is_same(const StarvedRun *run, const StarvedRun *whole)
{
    return run->exit == whole->exit && string_equal(run->out, whole->out) &&
           string_equal(run->errors, whole->errors);
}

static bool blames_an_input(const char *errors)
{
    const char *label = strstr(errors, ": ");
    const char *cause = label ? strstr(label + 1, ": ") : NULL;
    return cause && !memchr(label, '\n', (size_t)(cause - label)) && strstr(cause, "memory");
}

/* A suite or a batch names an input that failed, and goes on to report the rest. A batch also
 * prints as it goes, so whole lines may have gone to standard output, but never to a file. */
static bool is_refusal(const StarvedRun *run, const StarvedRun *whole)
{
    if (run->exit != EXIT_TROUBLE || !strstr(run->errors, "memory"))
        return false;
    if (!*run->out)
        return !run->has_written;
    bool is_start = !run->has_written && string_starts(whole->out, run->out);
    bool names_input = blames_an_input(run->errors) || strstr(run->out, "\"error\":");
    return string_ends(run->out, "\n") && (is_start || names_input);
}

int main(int count, char **words)
{
    static StarvedRun whole;
    static StarvedRun starved;
    int report = dup(STDOUT_FILENO);
    dup2(memfd_create("out", 0), STDOUT_FILENO);
    dup2(memfd_create("errors", 0), STDERR_FILENO);
    run_once(&whole, count, words, &(long){-1});
    for (long nth = 0; whole.exit != EXIT_TROUBLE; nth++) {
        long left = nth;
        run_once(&starved, count, words, &left);
        if (starved.held != whole.held ||
            !(is_same(&starved, &whole) || is_refusal(&starved, &whole))) {
            dprintf(report, "allocation %ld: %ld leaked, exit %d, %s\n%s%.2000s", nth,
                    starved.held - whole.held, starved.exit,
                    starved.has_written ? "files written" : "no file written", starved.errors,
                    starved.out);
            return 1;
        }
        if (left >= 0) {
            dprintf(report, "%ld allocations failed cleanly\n", nth);
            return 0;
        }
    }
    dprintf(report, "%s", whole.errors);
    return 1;
}
