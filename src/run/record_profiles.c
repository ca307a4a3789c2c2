#include "run/record_profiles.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/count.h"
#include "base/folder.h"
#include "discover/runs.h"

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

/* With --separate-threads, a process leaves an empty file, which those of its threads follow. */
static bool has_threads(const Strings *names, size_t at)
{
    return at + 1 < names->count && string_starts(names->items[at + 1], names->items[at]) &&
           names->items[at + 1][strlen(names->items[at])] == '-';
}

Strings profiles_check(const Staging *staging, size_t runs, bool *is_complete)
{
    Scope *scope = staging->scope;
    Strings names = folder_list(scope, staging->path);
    Strings whole = {0};
    *is_complete = true;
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
            *is_complete = false;
        }
    }
    for (size_t run = 0; run < runs; run++)
        if (!has_profile[run])
            scope_fail_at(
                scope, staging->folder, 0,
                "run %zu wrote no profile; Valgrind's tool must be callgrind or cachegrind",
                run + 1);
    return whole;
}
