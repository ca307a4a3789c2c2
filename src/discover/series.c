#include "discover/series.h"

#include <sys/stat.h>

#include "base/folder.h"
#include "discover/folders.h"
#include "discover/gungraun.h"
#include "discover/parts.h"
#include "discover/runs.h"
#include "discover/scenarios.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void add_commit(Scope *scope, Commits *commits, const char *name, const char *const *files,
                       size_t count)
{
    Commit commit = {.name = string_copy(scope, name)};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(scope, commit.files, string_copy(scope, files[i]));
    VEC_PUSH(scope, *commits, commit);
}

/* A suite takes the number off the end of a name if it is the process id. Here that number may be
 * all that tells two commits apart. */
static void add_files(Scope *scope, Commits *commits, const Scenario *group)
{
    const Strings *paths = &group->paths;
    if (group->error || (paths->count > 1 && !string_equal(group->name, "callgrind.out") &&
                         !string_equal(group->name, "cachegrind.out"))) {
        add_commit(scope, commits, group->name, paths->items, paths->count);
        VEC_AT(*commits, commits->count - 1)->error = string_copy(scope, group->error);
        return;
    }
    for (size_t i = 0; i < paths->count; i++)
        add_commit(scope, commits, path_base(paths->items[i]), &paths->items[i], 1);
}

Commits series_list(Scope *scope, const char *folder, const char *order, bool wants_heap)
{
    if (path_is_file(folder))
        scope_fail_at(scope, folder, 0, "--series takes a folder that has one run for each commit");
    Scope *scratch = scope_child(scope);
    Strings names = folder_list(scratch, folder);
    Commits commits = {0};
    Members files = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(scratch, folder, names.items[i]);
        if (path_is_folder(path))
            add_commit(scope, &commits, names.items[i], NULL, 0);
        else if (!order || !is_same_file(path, order))
            VEC_PUSH(scratch, files, (Member){names.items[i], path});
    }
    Scenarios groups = scenarios_group(scratch, &files, false, wants_heap);
    for (size_t i = 0; i < groups.count; i++)
        if (!groups.items[i].is_bystander)
            add_files(scope, &commits, &groups.items[i]);
    scope_free(scratch);
    return commits;
}

typedef struct {
    Scope *scope;
    Requests requests;
} CommitScenarios;

/* The walks were given one folder, which they take for the base. */
static void add_scenario(void *context, const Request *request)
{
    CommitScenarios *found = context;
    const Strings *paths = &request->sides[BASE];
    /* gungraun leaves the run before beside each profile. */
    const char *baseline = paths->count ? gungraun_baseline_of(path_base(paths->items[0])) : NULL;
    if (baseline && *baseline)
        return;
    Request turned = {request->id, request->scenario, request->error, .sides[CANDIDATE] = *paths,
                      .runs[CANDIDATE] = request->runs[BASE]};
    VEC_PUSH(found->scope, found->requests, request_copy(found->scope, &turned));
}

Requests series_scenarios(Scope *scope, const char *folder, const Commit *commit, bool has_runs,
                          bool wants_heap)
{
    CommitScenarios found = {.scope = scope};
    Visitor visitor = {add_scenario, &found, wants_heap};
    const char *path = path_join(scope, folder, commit->name);
    if (commit->error)
        add_scenario(&found, &(Request){.id = path, .error = commit->error});
    else if (commit->files.count)
        parts_visit(scope, &(Request){.id = path, .sides[BASE] = commit->files}, visitor);
    else if (has_runs || runs_were_recorded(scope, path))
        runs_walk(scope, path, NULL, path, visitor);
    else
        folders_walk(scope, path, NULL, path, visitor);
    return found.requests;
}
