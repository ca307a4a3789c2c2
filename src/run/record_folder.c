#include "run/record_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/count.h"
#include "base/folder.h"
#include "discover/runs.h"

#define HIDDEN ".recording"
#define LIBRARY "symsift-heap.so"

static void staging_close(void *resource)
{
    const Staging *staging = resource;
    DIR *hidden = staging->hidden;
    for (const struct dirent *item; hidden && (item = readdir(hidden));)
        unlinkat(dirfd(hidden), item->d_name, 0);
    if (hidden)
        closedir(hidden);
    if (staging->path)
        rmdir(staging->path);
    for (size_t i = 0; i < staging->published.count; i++)
        unlink(staging->published.items[i]);
    /* This leaves a folder that holds anything. */
    for (size_t i = staging->made.count; i-- > 0;)
        rmdir(staging->made.items[i]);
}

static _Noreturn void fail_write(const Staging *staging)
{
    scope_fail_at(staging->scope, staging->folder, 0, "cannot write: %s", strerror(errno));
}

static void make_folders(Staging *staging)
{
    const char *folder = staging->folder;
    for (size_t length = 1; length <= strlen(folder); length++) {
        if (folder[length] && folder[length] != '/')
            continue;
        const char *path = string_slice(staging->scope, folder, length);
        /* Listed first, since listing can fail and the folder would then stay. */
        VEC_PUSH(staging->scope, staging->made, path);
        if (mkdir(path, 0777) == 0)
            continue;
        staging->made.count--;
        if (errno != EEXIST)
            scope_fail_at(staging->scope, path, 0, "cannot make the folder: %s", strerror(errno));
    }
}

Staging *staging_open(Scope *scope, const char *folder)
{
    Staging *staging = NEW(scope, Staging, 1);
    *staging = (Staging){scope, folder, .hidden = NULL};
    scope_defer(scope, staging_close, staging);
    make_folders(staging);
    char resolved[PATH_MAX];
    if (!realpath(folder, resolved))
        fail_write(staging);
    const char *path = path_join(scope, resolved, HIDDEN);
    /* Made before the folder is listed, so that of two recordings only one finds it free. */
    if (mkdir(path, 0777) != 0) {
        if (errno == EEXIST)
            scope_fail_at(scope, folder, 0,
                          "another recording is using this folder; if that was killed, remove %s",
                          path_join(scope, folder, HIDDEN));
        fail_write(staging);
    }
    staging->path = path;
    /* Opened now, so that clearing it away needs no memory. */
    if (!(staging->hidden = opendir(path)))
        fail_write(staging);
    if (folder_list(scope, folder).count)
        scope_fail_at(scope, folder, 0,
                      "the folder is not empty, and runs are never overwritten; name a new one");
    return staging;
}

const char *staging_add_library(Staging *staging, const unsigned char *bytes, size_t size)
{
    FILE *file = fopen(path_join(staging->scope, staging->path, LIBRARY), "wbe");
    if (!file)
        fail_write(staging);
    bool is_written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) != 0 || !is_written)
        fail_write(staging);
    return string_format(staging->scope, "/proc/%ld/fd/%d/" LIBRARY, (long)getpid(),
                         dirfd(staging->hidden));
}

static const char *profile_start(const Staging *staging, size_t run)
{
    return string_format(staging->scope, RECORDED_PREFIX "%zu" RECORDED_INFIX, run + 1);
}

const char *staging_profile_pattern(const Staging *staging, size_t run)
{
    Text pattern = {.scope = staging->scope};
    for (const char *at = staging->path; *at; at++)
        text_add_repeated(&pattern, *at, *at == '%' ? 2 : 1);
    text_addf(&pattern, "/%s%%p", profile_start(staging, run));
    return pattern.data;
}

const char *staging_log_path(const Staging *staging, size_t run)
{
    return string_format(staging->scope, "%s/%zu.log", staging->path, run + 1);
}

typedef enum { PROFILE_FILE_EMPTY, PROFILE_FILE_CUT, PROFILE_FILE_WHOLE } ProfileFileState;

/* Valgrind ignores a failed write, as on a full disk. Callgrind's last line starts with "totals:",
 * and Cachegrind's with "summary:". */
static ProfileFileState file_state(const Staging *staging, const char *name)
{
    char tail[1024];
    int file = openat(dirfd(staging->hidden), name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return PROFILE_FILE_CUT;
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t length =
        pread(file, tail, sizeof tail - 1, count_max(0, size - (off_t)sizeof tail + 1));
    close(file);
    if (length <= 0 || tail[length - 1] != '\n')
        return length ? PROFILE_FILE_CUT : PROFILE_FILE_EMPTY;
    tail[length - 1] = '\0';
    const char *line = strrchr(tail, '\n');
    return line && (string_starts(line, "\ntotals:") || string_starts(line, "\nsummary:"))
               ? PROFILE_FILE_WHOLE
               : PROFILE_FILE_CUT;
}

static void publish_file(Staging *staging, const char *name)
{
    const char *path = path_join(staging->scope, staging->folder, name);
    VEC_PUSH(staging->scope, staging->published, path);
    if (renameat(dirfd(staging->hidden), name, AT_FDCWD, path) != 0)
        fail_write(staging);
}

/* With --separate-threads, a process leaves an empty file, which those of its threads follow. */
static bool has_threads(const Strings *names, size_t at)
{
    return at + 1 < names->count && string_starts(names->items[at + 1], names->items[at]) &&
           names->items[at + 1][strlen(names->items[at])] == '-';
}

bool staging_publish(Staging *staging, size_t runs)
{
    Scope *scope = staging->scope;
    Strings names = folder_list(scope, staging->path);
    Strings whole = {0};
    bool is_complete = true;
    bool *has_profile = NEW(scope, bool, runs);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        size_t run = string_starts(name, RECORDED_PREFIX)
                         ? strtoul(name + strlen(RECORDED_PREFIX), NULL, 10) - 1
                         : runs;
        if (run >= runs)
            continue;
        ProfileFileState state = file_state(staging, name);
        if (state == PROFILE_FILE_CUT)
            scope_fail_at(scope, staging->folder, 0,
                          "a profile of run %zu is cut short; is the disk full?", run + 1);
        if (state == PROFILE_FILE_WHOLE) {
            has_profile[run] = true;
            VEC_PUSH(scope, whole, name);
        } else if (!has_threads(&names, i)) {
            is_complete = false;
        }
    }
    for (size_t run = 0; run < runs; run++)
        if (!has_profile[run])
            scope_fail_at(
                scope, staging->folder, 0,
                "run %zu wrote no profile; Valgrind's tool must be callgrind or cachegrind",
                run + 1);
    for (size_t i = 0; i < whole.count; i++)
        publish_file(staging, whole.items[i]);
    staging->published.count = 0;
    return is_complete;
}
