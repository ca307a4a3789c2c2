#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/limits.h"

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *path_join(Scope *scope, const char *folder, const char *name)
{
    bool needs_slash = *folder && *name && !string_ends(folder, "/");
    return string_format(scope, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_without_gz(Scope *scope, const char *path)
{
    return string_ends(path, ".gz") ? string_slice(scope, path, strlen(path) - strlen(".gz"))
                                    : path;
}

static void folder_close(void *folder)
{
    closedir(folder);
}

Strings folder_list(Scope *scope, const char *path)
{
    Scope *scratch = scope_child(scope);
    DIR *folder = opendir(path);
    if (!folder)
        scope_fail_at(scope, path, 0, "cannot open the folder: %s", strerror(errno));
    scope_defer(scratch, folder_close, folder);
    Strings names = {0};
    for (;;) {
        errno = 0;
        const struct dirent *item = readdir(folder);
        if (!item && errno)
            scope_fail_at(scope, path, 0, "cannot read the folder: %s", strerror(errno));
        if (!item)
            break;
        if (item->d_name[0] != '.')
            VEC_PUSH(scope, names, string_copy(scope, item->d_name));
    }
    scope_free(scratch);
    VEC_SORT(names, string_order);
    return names;
}

bool folder_has(const Strings *names, const char *name)
{
    return names->count && bsearch(&name, names->items, names->count, sizeof name, string_order);
}

static bool folder_enter(Scope *scope, FolderTrail *trail, const FolderTrail *outer,
                         const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        scope_fail_at(scope, path, 0, "cannot open the folder: %s", strerror(errno));
    *trail = (FolderTrail){outer, status.st_dev, status.st_ino, outer ? outer->depth + 1 : 0};
    if (trail->depth > LIMIT_FOLDER_DEPTH)
        scope_fail_at(scope, path, 0, "folders nest past the limit of %d", LIMIT_FOLDER_DEPTH);
    for (; outer; outer = outer->outer)
        if (outer->device == trail->device && outer->inode == trail->inode)
            return false;
    return true;
}

typedef struct {
    OpenFolder *folder;
    const char *path;
    const FolderTrail *outer;
} Opening;

static void opening_run(Scope *scope, void *context)
{
    const Opening *opening = context;
    if (folder_enter(scope, &opening->folder->trail, opening->outer, opening->path))
        opening->folder->names = folder_list(scope, opening->path);
}

OpenFolder *folder_open(Scope *scope, const char *path, const FolderTrail *outer)
{
    OpenFolder *folder = NEW(scope, OpenFolder, 1);
    if (!scope_try(scope, opening_run, &(Opening){folder, path, outer}))
        folder->error = string_copy(scope, scope_error(scope));
    return folder;
}
