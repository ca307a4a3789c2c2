#include "revisions/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/count.h"
#include "base/folder.h"
#include "base/table.h"
#include "revisions/program.h"

/* It holds the kilobytes that a folder took when it was last used. */
#define SIZE_FILE "size"

enum { NAME_DIGITS = 16, KILOBYTES_IN_MEGABYTE = 1024 };

static void run_or_fail(Scope *scope, Strings words)
{
    ProgramOutcome outcome = program_run(scope, "/", &words, false);
    if (outcome.status)
        scope_fail(scope, "%s", outcome.errors);
}

void tree_remove(Scope *scope, const char *path)
{
    if (access(path, F_OK) != 0)
        return;
    Strings words = WORDS(scope, "rm", "-rf", "--", path);
    if (!program_run(scope, "/", &words, false).status)
        return;
    /* Some builds leave folders that cannot be written to. */
    run_or_fail(scope, WORDS(scope, "chmod", "-R", "u+rwX", "--", path));
    run_or_fail(scope, words);
}

void folder_make(Scope *scope, const char *path)
{
    if (!path_is_folder(path))
        run_or_fail(scope, WORDS(scope, "mkdir", "-p", "--", path));
}

void file_write(Scope *scope, const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    bool is_written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !is_written)
        scope_fail_at(scope, path, 0, "cannot write: %s", strerror(errno));
}

static void file_close(void *file)
{
    fclose(file);
}

const char *file_read(Scope *scope, const char *path)
{
    Scope *reading = scope_child(scope);
    FILE *file = fopen(path, "re");
    Text text = {.scope = scope};
    char block[1 << 12];
    if (file)
        scope_defer(reading, file_close, file);
    for (size_t length; file && !feof(file) && !ferror(file);) {
        length = fread(block, 1, sizeof block, file);
        text_add_bytes(&text, block, length);
    }
    bool is_read = file && !ferror(file);
    scope_free(reading);
    return is_read ? text_string(&text) : NULL;
}

static void cache_close(void *cache)
{
    close(((const BuildCache *)cache)->lock);
}

/* Whoever had the lock before may have removed the folder. */
static BuildCache *cache_lock(Scope *scope, const char *parent, const char *name)
{
    BuildCache *cache = NEW(scope, BuildCache, 1);
    *cache = (BuildCache){path_join(scope, parent, name), parent, -1};
    cache->lock = open(cache->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    scope_defer(scope, cache_close, cache);
    if (cache->lock < 0 || flock(cache->lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK && errno != ENOENT)
            scope_fail_at(scope, cache->path, 0, "cannot lock: %s", strerror(errno));
        return NULL;
    }
    struct stat locked;
    struct stat named;
    return fstat(cache->lock, &locked) == 0 && stat(cache->path, &named) == 0 &&
                   locked.st_ino == named.st_ino
               ? cache
               : NULL;
}

BuildCache *cache_try_open(Scope *scope, const char *root)
{
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!caches || *caches != '/')
        caches = home && *home == '/' ? path_join(scope, home, ".cache") : NULL;
    if (!caches)
        scope_fail(scope, "builds need a folder; set XDG_CACHE_HOME or HOME to an absolute path");
    const char *parent = path_join(scope, caches, "symsift");
    const char *name = string_format(scope, "%016" PRIx64, hash_string(root));
    folder_make(scope, parent);
    char resolved[PATH_MAX];
    /* Others are kept out, since it holds copies of the user's files. */
    if (!realpath(parent, resolved) ||
        (mkdir(path_join(scope, parent, name), 0700) != 0 && errno != EEXIST))
        scope_fail_at(scope, parent, 0, "cannot keep builds here: %s; set XDG_CACHE_HOME",
                      strerror(errno));
    BuildCache *cache = cache_lock(scope, string_copy(scope, resolved), name);
    if (cache)
        unlinkat(cache->lock, SIZE_FILE, 0);
    return cache;
}

typedef struct {
    const char *name;
    int64_t kilobytes;
    time_t used;
} CachedBuilds;

static int use_order(const void *left, const void *right)
{
    const CachedBuilds *a = left;
    const CachedBuilds *b = right;
    return a->used != b->used ? ORDER(a->used, b->used) : strcmp(a->name, b->name);
}

/* A call that was killed or interrupted has left no size, so that is measured now. */
static CachedBuilds builds_measure(Scope *scope, const char *parent, const char *name)
{
    const char *folder = path_join(scope, parent, name);
    const char *size = file_read(scope, path_join(scope, folder, SIZE_FILE));
    if (!size) {
        Strings words = WORDS(scope, "du", "-sk", "--", folder);
        Text output = program_run(scope, "/", &words, false).output;
        size = text_string(&output);
    }
    struct stat status = {0};
    stat(folder, &status);
    return (CachedBuilds){name, strtoll(size, NULL, 10), status.st_mtime};
}

void cache_trim(Scope *scope, const BuildCache *cache, int64_t megabytes)
{
    CachedBuilds own = builds_measure(scope, cache->parent, path_base(cache->path));
    file_write(scope, path_join(scope, cache->path, SIZE_FILE),
               string_format(scope, "%" PRId64 "\n", own.kilobytes));
    int64_t room = count_scale(megabytes, KILOBYTES_IN_MEGABYTE, 1);
    if (own.kilobytes > room) {
        tree_remove(scope, cache->path);
        return;
    }
    room -= own.kilobytes;
    VEC(CachedBuilds) others = {0};
    Strings names = folder_list(scope, cache->parent);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strspn(name, "0123456789abcdef") != NAME_DIGITS || name[NAME_DIGITS] ||
            string_equal(name, own.name))
            continue;
        CachedBuilds other = builds_measure(scope, cache->parent, name);
        VEC_PUSH(scope, others, other);
        room = count_add_capped(room, -other.kilobytes);
    }
    VEC_SORT(others, use_order);
    for (size_t i = 0; room < 0 && i < others.count; i++) {
        Scope *locked = scope_child(scope);
        const BuildCache *other = cache_lock(locked, cache->parent, others.items[i].name);
        if (other) {
            tree_remove(locked, other->path);
            room += others.items[i].kilobytes;
        }
        scope_free(locked);
    }
}
