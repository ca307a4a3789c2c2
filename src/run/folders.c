#include "run/folders.h"

#include <stdlib.h>

#include "base/folder.h"
#include "run/scenarios.h"

/* The one subfolder that leads to the profiles, if all else here is beside the point. */
static const char *only_way_down(Scope *scope, const char *folder)
{
    Strings names = folder_list(scope, folder);
    const char *way = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = path_join(scope, folder, name);
        bool is_layout = string_equal(name, "results") || string_equal(name, "callgrind") ||
                         string_equal(name, "cachegrind");
        if (is_layout && !way && path_is_folder(path))
            way = path;
        else if (path_is_folder(path) || !name_is_bystander(name) ||
                 file_glance(scope, path).content >= CONTENT_RUN)
            return NULL;
    }
    return way;
}

static void walk(Scope *outer, const char *const folders[SIDES],
                 const FolderTrail *const above[SIDES], const char *origin, const char *prefix,
                 Visitor visitor)
{
    Scope *scope = scope_child(outer);
    FolderTrail trails[SIDES];
    Scenarios scenarios[SIDES] = {{0}, {0}};
    Strings subfolders = {0};
    bool is_open[SIDES];
    for (Side side = BASE; side < SIDES; side++) {
        is_open[side] = folders[side] && path_is_folder(folders[side]) &&
                        folder_enter(scope, &trails[side], above[side], folders[side]);
        Strings names = is_open[side] ? folder_list(scope, folders[side]) : (Strings){0};
        Members files = {0};
        for (size_t i = 0; i < names.count; i++) {
            const char *path = path_join(scope, folders[side], names.items[i]);
            if (path_is_folder(path))
                VEC_PUSH(scope, subfolders, names.items[i]);
            else
                VEC_PUSH(scope, files, (Member){names.items[i], path});
        }
        scenarios[side] = scenarios_group(scope, &files, false);
    }
    scenarios_visit(scope, scenarios, origin, prefix, visitor);
    VEC_SORT(subfolders, string_order);
    for (size_t i = 0; i < subfolders.count; i++) {
        const char *name = subfolders.items[i];
        if (i && string_equal(name, subfolders.items[i - 1]))
            continue;
        const char *inner[SIDES];
        for (Side side = BASE; side < SIDES; side++)
            inner[side] = is_open[side] ? path_join(scope, folders[side], name) : NULL;
        walk(scope, inner, (const FolderTrail *[]){&trails[BASE], &trails[CANDIDATE]}, origin,
             path_join(scope, prefix, name), visitor);
    }
    scope_free(scope);
}

void folders_walk(Scope *scope, const char *base, const char *candidate, const char *origin,
                  Visitor visitor)
{
    enum { LAYOUT_DEPTH = 2 };
    Scope *scratch = scope_child(scope);
    const char *folders[SIDES] = {base, candidate};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t depth = 0; folders[side] && depth < LAYOUT_DEPTH; depth++) {
            const char *inner = only_way_down(scratch, folders[side]);
            folders[side] = inner ? inner : folders[side];
        }
    }
    walk(scratch, folders, (const FolderTrail *[]){NULL, NULL}, origin, "", visitor);
    scope_free(scratch);
}
