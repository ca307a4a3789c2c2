#include "record/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "discover/runs.h"
#include "record/binaries.h"
#include "record/ending.h"
#include "record/frames.h"

#define LIBRARY "symsift-preload.so"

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

static void write_hidden(const Staging *staging, const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(path_join(staging->scope, staging->path, name), "wbe");
    if (!file)
        fail_write(staging);
    bool is_written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) != 0 || !is_written)
        fail_write(staging);
}

static void publish_file(Staging *staging, const char *name)
{
    const char *path = path_join(staging->scope, staging->folder, name);
    VEC_PUSH(staging->scope, staging->published, path);
    if (renameat(dirfd(staging->hidden), name, AT_FDCWD, path) != 0)
        fail_write(staging);
}

static void publish_manifest(Staging *staging, const Manifest *manifest)
{
    const char *json = manifest_json(staging->scope, manifest);
    write_hidden(staging, MANIFEST_NAME, json, strlen(json));
    publish_file(staging, MANIFEST_NAME);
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

Staging *staging_open(Scope *scope, const char *folder, bool appends)
{
    Staging *staging = NEW(scope, Staging, 1);
    *staging = (Staging){scope, folder, .hidden = NULL};
    scope_defer(scope, staging_close, staging);
    make_folders(staging);
    char resolved[PATH_MAX];
    if (!realpath(folder, resolved))
        fail_write(staging);
    const char *path = path_join(scope, resolved, RECORDING_IN_PROGRESS);
    /* Made before the folder is listed, so that of two recordings only one finds it free. */
    if (mkdir(path, 0777) != 0) {
        if (errno == EEXIST)
            scope_fail_at(
                scope, folder, 0,
                "another recording is using this folder; if that was killed, remove the folder");
        fail_write(staging);
    }
    staging->path = path;
    /* Opened now, so that clearing it away needs no memory. */
    if (!(staging->hidden = opendir(path)))
        fail_write(staging);
    if (appends) {
        staging->earlier = manifest_read(scope, folder);
        return staging;
    }
    if (folder_list(scope, folder).count)
        scope_fail_at(scope, folder, 0,
                      "the folder is not empty, and runs are never overwritten; name a new one");
    /* If we are killed, this stays. A CI's artifact would leave out the hidden folder. */
    publish_manifest(staging, &(Manifest){.is_finished = false});
    return staging;
}

const char *staging_add_library(Staging *staging, const unsigned char *bytes, size_t size)
{
    write_hidden(staging, LIBRARY, bytes, size);
    return string_format(staging->scope, "/proc/%ld/fd/%d/" LIBRARY, (long)getpid(),
                         dirfd(staging->hidden));
}

static void add_earlier_runs(Scope *scope, const Manifest *earlier, Manifest *manifest)
{
    for (size_t i = 0; i < earlier->files.count; i++)
        VEC_PUSH(scope, manifest->files, earlier->files.items[i]);
    VEC_SORT(manifest->files, string_order);
    manifest->endings = endings_join(scope, &earlier->endings, &manifest->endings);
    manifest->binaries = binaries_join(scope, &earlier->binaries, &manifest->binaries);
}

/* Earlier runs are looked up again with the new ones, so that one file serves all. It replaces
 * theirs, and so must stay if a later step fails. Returns whether the folder has one. */
static bool publish_frames(Staging *staging, const Strings *names)
{
    Scope *scratch = scope_child(staging->scope);
    Strings paths = {0};
    for (size_t i = 0; i < names->count; i++)
        VEC_PUSH(scratch, paths, path_join(scratch, staging->folder, names->items[i]));
    InlineFrames frames = frames_find(scratch, &paths);
    if (frames.binaries.count) {
        const char *json = frames_json(scratch, &frames);
        write_hidden(staging, FRAMES_NAME, json, strlen(json));
        publish_file(staging, FRAMES_NAME);
        staging->published.count -= staging->earlier.has_frames;
    }
    scope_free(scratch);
    return frames.binaries.count || staging->earlier.has_frames;
}

void staging_publish(Staging *staging, Manifest manifest)
{
    manifest.is_finished = true;
    manifest.binaries = binaries_of(staging->scope, staging->path, &manifest.files);
    for (size_t i = 0; i < manifest.files.count; i++)
        publish_file(staging, manifest.files.items[i]);
    if (staging->earlier.files.count)
        add_earlier_runs(staging->scope, &staging->earlier, &manifest);
    manifest.has_frames = publish_frames(staging, &manifest.files);
    publish_manifest(staging, &manifest);
    staging->published.count = 0;
}
