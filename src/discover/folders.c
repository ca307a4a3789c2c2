#include "discover/folders.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/sort.h"
#include "discover/dumps.h"
#include "discover/parts.h"
#include "discover/scenarios.h"

static bool holds_input(Scope *outer, const char *path, const FolderTrail *above)
{
    Scope *scope = scope_child(outer);
    bool holds;
    if (path_is_folder(path)) {
        const OpenFolder *opened = folder_open(scope, path, above);
        holds = opened->error != NULL;
        for (size_t i = 0; !holds && i < opened->names.count; i++)
            holds =
                holds_input(scope, path_join(scope, path, opened->names.items[i]), &opened->trail);
    } else {
        holds = !file_is_bystander(path_base(path), file_sniff(scope, path).content);
    }
    scope_free(scope);
    return holds;
}

/* The one subfolder of rustls-bench-app's that leads to the profiles, if nothing else here would be
 * compared. Its dhat folder has heap profiles, under the same names. */
static const char *only_way_down(Scope *scope, const char *folder, bool wants_heap)
{
    Strings names = folder_open(scope, folder, NULL)->names;
    if (wants_heap && folder_has(&names, "dhat") && folder_has(&names, "icounts.csv"))
        return path_join(scope, folder, "dhat");
    const char *way = folder_has(&names, "results")      ? "results"
                      : folder_has(&names, "callgrind")  ? "callgrind"
                      : folder_has(&names, "cachegrind") ? "cachegrind"
                                                         : NULL;
    for (size_t i = 0; way && i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = path_join(scope, folder, name);
        bool is_heap = string_equal(name, "dhat") && folder_has(&names, "icounts.csv");
        if (string_equal(name, way) ? !path_is_folder(path)
                                    : !is_heap && holds_input(scope, path, NULL))
            return NULL;
    }
    return way ? path_join(scope, folder, way) : NULL;
}

/* Files that are named for their pids, as CodSpeed's runner leaves them, are one run's processes.
 */
static void join_processes(Scope *scope, const Members *files)
{
    bool are_processes = false;
    for (size_t i = 0; !are_processes && i < files->count; i++) {
        const char *path = files->items[i].path;
        int64_t pid = parts_pid_in_name(path);
        are_processes = pid && file_sniff(scope, path).pid == pid && dumps_precede_end(scope, path);
    }
    for (size_t i = 0; are_processes && i < files->count; i++)
        if (parts_pid_in_name(files->items[i].path))
            files->items[i].name = OTHER_PROCESSES;
}

/* Adds the names of its subfolders to a list. */
static Scenarios folder_scenarios(Scope *scope, const char *folder, const Strings *names,
                                  Strings *subfolders, bool wants_heap)
{
    Members files = {0};
    for (size_t i = 0; i < names->count; i++) {
        const char *path = path_join(scope, folder, names->items[i]);
        if (path_is_folder(path))
            VEC_PUSH(scope, *subfolders, names->items[i]);
        else
            VEC_PUSH(scope, files, (Member){names->items[i], path});
    }
    join_processes(scope, &files);
    return scenarios_group(scope, &files, false, wants_heap);
}

void folders_descend(Scope *scope, Strings *subfolders, const char *const folders[SIDES],
                     const FolderTrail *const trails[SIDES], const char *origin, const char *prefix,
                     Visitor visitor, FolderWalk *step)
{
    VEC_SORT(*subfolders, string_order);
    for (size_t i = 0; i < subfolders->count; i++) {
        const char *name = subfolders->items[i];
        if (i && string_equal(name, subfolders->items[i - 1]))
            continue;
        const char *inner[SIDES];
        for (Side side = BASE; side < SIDES; side++)
            inner[side] = trails[side] ? path_join(scope, folders[side], name) : NULL;
        step(scope, inner, trails, origin, path_join(scope, prefix, name), visitor);
    }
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
        trails[side] = opened->names.count ? &opened->trail : NULL;
        scenarios[side] =
            folder_scenarios(scope, folders[side], &opened->names, &subfolders, visitor.wants_heap);
    }
    scenarios_visit(scope, scenarios, origin, prefix, visitor);
    folders_descend(scope, &subfolders, folders, trails, origin, prefix, visitor, walk);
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
            const char *inner = only_way_down(scratch, folders[side], visitor.wants_heap);
            folders[side] = inner ? inner : folders[side];
        }
    }
    walk(scratch, folders, (const FolderTrail *[]){NULL, NULL}, origin, "", visitor);
    scope_free(scratch);
}
