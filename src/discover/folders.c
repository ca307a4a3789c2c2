#include "discover/folders.h"

#include <stdlib.h>

#include "base/folder.h"
#include "discover/scenarios.h"

/* The one subfolder that leads to the profiles, if all else here is beside the point. */
static const char *only_way_down(Scope *scope, const char *folder)
{
    Strings names = folder_open(scope, folder, NULL)->names;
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
    const FolderTrail *trails[SIDES] = {NULL, NULL};
    Scenarios scenarios[SIDES] = {{0}, {0}};
    Strings subfolders = {0};

    for (Side side = BASE; side < SIDES; side++) {
        if (!folders[side] || !path_is_folder(folders[side]))
            continue;
        const OpenFolder *opened = folder_open(scope, folders[side], above[side]);
        if (opened->error)
            visitor.visit(
                visitor.context,
                &(Request){.id = folders[side], .scenario = prefix, .error = opened->error});
        Strings names = opened->names;
        trails[side] = names.count ? &opened->trail : NULL;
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
            inner[side] = trails[side] ? path_join(scope, folders[side], name) : NULL;
        walk(scope, inner, trails, origin, path_join(scope, prefix, name), visitor);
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
