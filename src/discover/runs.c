#include "discover/runs.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/table.h"
#include "discover/folders.h"
#include "discover/parts.h"
#include "discover/scenarios.h"
#include "read/manifest.h"

#define DIGITS "0123456789"

/* The length of "run-N" in a name that `record` gave, or else 0. */
static size_t recorded_length(const char *name)
{
    if (!string_starts(name, RECORDED_PREFIX))
        return 0;
    size_t length = strlen(RECORDED_PREFIX) + strspn(name + strlen(RECORDED_PREFIX), DIGITS);
    return string_starts(name + length, RECORDED_INFIX) ||
                   string_starts(name + length, RECORDED_HEAP_INFIX)
               ? length
               : 0;
}

/* The length of the stem and the process id after it, or of the stem alone if a part's number or
 * nothing follows. Cachegrind's header states no id to check the name against. */
static size_t process_length(Scope *scope, const char *stem, const char *path)
{
    const char *suffix = path_base(path) + strlen(stem);
    if (suffix[0] != '.' || !char_is_digit(suffix[1]))
        return strlen(stem);
    int64_t pid = file_sniff(scope, path).pid;
    bool is_pid = !pid || pid == strtoll(suffix + 1, NULL, 10);
    return strlen(stem) + (is_pid ? 1 + strspn(suffix + 1, DIGITS) : 0);
}

/* What the files of one run have in common, and no others. Files that differ only in their process
 * id are one run and its children, unless nothing else could tell the runs apart. */
static const char *run_key(Scope *scope, const char *stem, const char *path, bool is_only_stem)
{
    size_t length = recorded_length(path_base(path));
    if (!length && (is_only_stem || string_equal(stem, "callgrind.out") ||
                    string_equal(stem, "cachegrind.out")))
        length = process_length(scope, stem, path);
    return length ? string_slice(scope, path_base(path), length) : stem;
}

/* By number, so that run N of one side meets run N of the other even if one side has more. */
static int run_order(const void *left, const void *right)
{
    return strverscmp(((const Strings *)left)->items[0], ((const Strings *)right)->items[0]);
}

static RunPaths runs_group(Scope *scope, const Members *files, bool wants_heap, const char **error)
{
    Scenarios stems = scenarios_group(scope, files, false, wants_heap);
    size_t stem_count = 0;
    for (size_t i = 0; i < stems.count; i++)
        stem_count += !stems.items[i].is_bystander;
    RunPaths runs = {0};
    Table numbers = {.scope = scope};
    for (size_t i = 0; i < stems.count; i++) {
        const Scenario *stem = &stems.items[i];
        if (stem->error && !stem->is_bystander && !*error)
            *error = stem->error;
        for (size_t j = 0; !stem->is_bystander && j < stem->paths.count; j++) {
            const char *path = stem->paths.items[j];
            Slot *slot =
                table_put_string(&numbers, run_key(scope, stem->name, path, stem_count == 1));
            if (!slot->number) {
                VEC_PUSH(scope, runs, (Strings){0});
                slot->number = runs.count;
            }
            Strings *run = VEC_AT(runs, slot->number - 1);
            VEC_PUSH(scope, *run, path);
        }
    }
    VEC_SORT(runs, run_order);
    return runs;
}

/* Adds the names of its subfolders to a list. Beside those, files are runs only if one of them is
 * a profile; with none, a file that is no profile is a broken run, and fails when it is read. */
static RunPaths runs_among(Scope *scope, const char *folder, Strings names, Strings *subfolders,
                           bool wants_heap, const char **error)
{
    Members files = {0};
    size_t earlier_subfolders = subfolders->count;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(scope, folder, names.items[i]);
        if (path_is_folder(path))
            VEC_PUSH(scope, *subfolders, names.items[i]);
        else if (!string_starts(names.items[i], MANIFEST_NAME) &&
                 !string_starts(names.items[i], FRAMES_NAME))
            VEC_PUSH(scope, files, (Member){names.items[i], path});
    }
    bool has_runs = subfolders->count == earlier_subfolders;
    for (size_t i = 0; !has_runs && i < files.count; i++)
        has_runs = file_is_run(scope, files.items[i].path, wants_heap);
    return has_runs && files.count ? runs_group(scope, &files, wants_heap, error) : (RunPaths){0};
}

static bool is_in_progress(Scope *scope, const char *folder)
{
    return path_is_folder(path_join(scope, folder, RECORDING_IN_PROGRESS));
}

typedef struct {
    const char *folder;
    const Strings *names;
} RecordedFolder;

/* A file that was lost or added would change a run's cost with no sign. */
static void check_against_manifest(Scope *scope, void *context)
{
    const RecordedFolder *listed = context;
    Manifest manifest = manifest_read(scope, listed->folder);
    if (!manifest.is_finished || is_in_progress(scope, listed->folder))
        scope_fail_at(scope, listed->folder, 0,
                      "this recording was never finished; remove the folder, and record it again");
    if (!manifest.files.count)
        return;
    const char *advice = "record it again, or remove " MANIFEST_NAME " if you meant that";
    VEC_SORT(manifest.files, string_order);
    for (size_t i = 0; i < manifest.files.count; i++) {
        const char *name = manifest.files.items[i];
        if (!folder_has(listed->names, name) &&
            !folder_has(listed->names, string_format(scope, "%s.gz", name)))
            scope_fail_at(scope, listed->folder, 0, "%s is missing from this recording; %s", name,
                          advice);
    }
    for (size_t i = 0; i < listed->names->count; i++) {
        const char *name = listed->names->items[i];
        if (recorded_length(name) && !folder_has(&manifest.files, path_without_gz(scope, name)))
            scope_fail_at(scope, listed->folder, 0, "%s is not from this recording; %s", name,
                          advice);
    }
}

/* Why the folder is not a whole recording, though it was one or was to be one; or else NULL. */
static const char *recording_fault(Scope *scope, const char *folder, const Strings *names)
{
    if (scope_try(scope, check_against_manifest, &(RecordedFolder){folder, names}))
        return NULL;
    return string_copy(scope, scope_error(scope));
}

static bool holds_recording(Scope *outer, const char *folder, const FolderTrail *above)
{
    Scope *scope = scope_child(outer);
    const OpenFolder *opened = folder_open(scope, folder, above);
    bool holds = folder_has(&opened->names, MANIFEST_NAME) || is_in_progress(scope, folder);
    for (size_t i = 0; !holds && i < opened->names.count; i++) {
        const char *path = path_join(scope, folder, opened->names.items[i]);
        holds = path_is_folder(path) ? holds_recording(scope, path, &opened->trail)
                                     : recorded_length(opened->names.items[i]) > 0;
    }
    scope_free(scope);
    return holds;
}

bool runs_were_recorded(Scope *scope, const char *folder)
{
    return folder && path_is_folder(folder) && holds_recording(scope, folder, NULL);
}

static void name_request(Scope *scope, Request *request, const char *origin, const char *prefix,
                         bool has_subfolders)
{
    request->scenario = *prefix ? prefix : has_subfolders ? "." : NULL;
    request->id = request->scenario ? path_join(scope, origin, request->scenario)
                  : *origin         ? origin
                                    : NULL;
}

static void walk(Scope *outer, const char *const folders[SIDES],
                 const FolderTrail *const above[SIDES], const char *origin, const char *prefix,
                 Visitor visitor)
{
    Scope *scope = scope_child(outer);
    const FolderTrail *trails[SIDES] = {NULL, NULL};
    Strings subfolders = {0};
    Request request = {0};
    for (Side side = BASE; side < SIDES; side++) {
        if (!folders[side] || !path_is_folder(folders[side]))
            continue;
        const OpenFolder *opened = folder_open(scope, folders[side], above[side]);
        request.error = request.error ? request.error : opened->error;
        if (!request.error)
            request.error = recording_fault(scope, folders[side], &opened->names);
        trails[side] = opened->names.count ? &opened->trail : NULL;
        request.runs[side] = runs_among(scope, folders[side], opened->names, &subfolders,
                                        visitor.wants_heap, &request.error);
    }
    if (!request.error && trails[BASE] && trails[CANDIDATE])
        request.error = manifests_suite_fault(scope, folders);
    if (request.error)
        request = (Request){.error = request.error};
    name_request(scope, &request, origin, prefix, subfolders.count > 0);
    if (request.error || request.runs[BASE].count || request.runs[CANDIDATE].count)
        parts_visit(scope, &request, visitor);

    folders_descend(scope, &subfolders, folders, trails, origin, prefix, visitor, walk);
    scope_free(scope);
}

void runs_walk(Scope *scope, const char *base, const char *candidate, const char *origin,
               Visitor visitor)
{
    walk(scope, (const char *[]){base, candidate}, (const FolderTrail *[]){NULL, NULL}, origin, "",
         visitor);
}
