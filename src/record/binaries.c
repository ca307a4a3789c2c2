#include "record/binaries.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/source.h"
#include "base/table.h"

/* An object is named where it is first used, as `ob=(1) PATH` or as a callee's `cob=(1) PATH`. */
static void add_objects(Scope *scope, const char *profile, Strings *paths)
{
    Scope *scratch = scope_child(scope);
    Source *source = source_open(scratch, profile);
    source->checks_what_it_uses = true;
    for (const char *line; (line = source_line(source));) {
        const char *path = string_starts(line + (*line == 'c'), "ob=") ? strchr(line, '/') : NULL;
        if (path)
            strings_add_once(scope, paths, path);
    }
    scope_free(scratch);
}

/* NULL if the file cannot be read. */
static const char *file_digest(Scope *scope, const char *path)
{
    int file = path_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    char block[1 << 16];
    uint64_t digest = 0;
    ssize_t length = 0;
    while ((length = read(file, block, sizeof block)) > 0)
        digest = hash_mix(digest, hash_bytes(block, (size_t)length));
    close(file);
    return length ? NULL : string_format(scope, "%016" PRIx64, digest);
}

Binaries binaries_of(Scope *scope, const char *folder, const Strings *profiles)
{
    Strings paths = {0};
    for (size_t i = 0; i < profiles->count; i++)
        add_objects(scope, path_join(scope, folder, profiles->items[i]), &paths);
    VEC_SORT(paths, string_order);
    Binaries binaries = {0};
    for (size_t i = 0; i < paths.count; i++) {
        if (string_starts(paths.items[i], folder))
            continue;
        const char *digest = file_digest(scope, paths.items[i]);
        if (!digest)
            return (Binaries){0};
        VEC_PUSH(scope, binaries, (Binary){paths.items[i], digest});
    }
    return binaries;
}

Binaries binaries_join(Scope *scope, const Binaries *first, const Binaries *second)
{
    Binaries all = {0};
    Table seen = {.scope = scope};
    for (size_t i = 0; first->count && second->count && i < first->count + second->count; i++) {
        Binary binary = i < first->count ? first->items[i] : second->items[i - first->count];
        if (!table_put_string(&seen, path_join(scope, binary.path, binary.digest))->number++)
            VEC_PUSH(scope, all, binary);
    }
    return all;
}
