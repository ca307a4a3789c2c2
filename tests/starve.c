/* Runs a command line again and again, failing the first allocation, then the second, and so on.
 * Each run must end with a clean error or with the right output, and must leak nothing.
 * It replaces the C library's allocator, so it also starves zlib and PCRE2.
 * usage: starve SYMSIFT-ARGUMENTS... */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <errno.h>

#include "cli/commands.h"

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

enum { CAPTURED_BYTES = 1 << 16 };

typedef struct {
    Exit exit;
    char out[CAPTURED_BYTES];
    char errors[CAPTURED_BYTES];
} StarvedRun;

static void take_captured(int descriptor, char *text)
{
    ssize_t length = pread(descriptor, text, CAPTURED_BYTES - 1, 0);
    if (length < 0 || ftruncate(descriptor, 0) != 0 || lseek(descriptor, 0, SEEK_SET) != 0)
        abort();
    text[length] = '\0';
}

static void run_once(StarvedRun *run, int count, char **words)
{
    run->exit = cli_run(count, words);
    take_captured(STDOUT_FILENO, run->out);
    take_captured(STDERR_FILENO, run->errors);
}

int main(int count, char **words)
{
    static StarvedRun whole;
    static StarvedRun starved;
    int report = dup(STDOUT_FILENO);
    dup2(memfd_create("out", 0), STDOUT_FILENO);
    dup2(memfd_create("errors", 0), STDERR_FILENO);
    run_once(&whole, count, words);
    long before = live;
    for (long nth = 0; whole.exit != EXIT_TROUBLE; nth++) {
        until_failure = nth;
        run_once(&starved, count, words);
        bool has_failed = until_failure < 0;
        until_failure = -1;
        bool is_same = starved.exit == whole.exit && string_equal(starved.out, whole.out);
        bool is_refusal = starved.exit == EXIT_TROUBLE && strstr(starved.errors, "memory") &&
                          (!*starved.out || strstr(starved.out, "memory") ||
                           string_starts(whole.out, starved.out));
        if (live != before || !(is_same || is_refusal)) {
            dprintf(report, "allocation %ld: %ld leaked, exit %d\n%s%s", nth, live - before,
                    starved.exit, starved.errors, starved.out);
            return 1;
        }
        if (!has_failed) {
            dprintf(report, "%ld allocations failed cleanly\n", nth);
            return 0;
        }
    }
    dprintf(report, "%s", whole.errors);
    return 1;
}
