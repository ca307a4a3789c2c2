#include "discover/history.h"

#include "base/folder.h"
#include "base/table.h"
#include "discover/folders.h"
#include "discover/gungraun.h"
#include "discover/parts.h"
#include "discover/runs.h"
#include "discover/scenarios.h"

typedef struct {
    Scope *scope;
    HistoryWalk *history;
    const char *path;
    Strings names;
    Table taken;     /* The names that some layout has dealt with. */
    Table scenarios; /* Those that were compared from their raw profiles. */
    const char *baseline;
    Requests suite; /* Held back, to be revised. */
} Folder;

static void visit(const HistoryWalk *history, Request request)
{
    history->visitor.visit(history->visitor.context, &request);
}

static void take(Folder *folder, const char *name)
{
    table_put_string(&folder->taken, name);
}

static const char *inside(const Folder *folder, Scope *scope, const char *name)
{
    return path_join(scope, folder->path, name);
}

static void visit_pair(Folder *folder, Scope *scope, const char *id, const char *scenario,
                       const char *base, const char *candidate)
{
    Request request = {.id = inside(folder, scope, id), scenario};
    VEC_PUSH(scope, request.sides[BASE], inside(folder, scope, base));
    VEC_PUSH(scope, request.sides[CANDIDATE], inside(folder, scope, candidate));
    for (Side side = BASE; side < SIDES && !request.error; side++)
        request.error = file_refusal(scope, request.sides[side].items[0]);
    take(folder, base);
    take(folder, candidate);
    parts_visit(scope, &request, folder->history->visitor);
}

static void note_scenario(void *context, const Request *request)
{
    Folder *folder = context;
    if (request->scenario && folder_has(&folder->names, "diffs"))
        table_put_string(&folder->scenarios, path_base(request->scenario));
    if (folder->history->revise_suite)
        VEC_PUSH(folder->scope, folder->suite, request_copy(folder->scope, request));
    else
        visit(folder->history, *request);
}

static void visit_suite(Folder *folder, Scope *scope, const char *base, const char *candidate,
                        const char *origin)
{
    const HistoryWalk *history = folder->history;
    Visitor visitor = {note_scenario, folder, history->visitor.wants_heap};
    if (history->has_runs || runs_were_recorded(scope, base) ||
        runs_were_recorded(scope, candidate))
        runs_walk(scope, base, candidate, origin, visitor);
    else
        folders_walk(scope, base, candidate, origin, visitor);
    if (!history->revise_suite)
        return;
    Requests revised = history->revise_suite(scope, history->visitor.context, &folder->suite);
    for (size_t i = 0; i < revised.count; i++)
        visit(history, revised.items[i]);
    folder->suite.count = 0;
}

static void note_benchmark(void *context, const Request *request)
{
    const Folder *folder = context;
    Request named = *request;
    if (!folder->history->baseline && !string_equal(folder->baseline, "old"))
        named.id = string_format(folder->scope, "%s@%s", request->id, folder->baseline);
    named.scenario = NULL;
    visit(folder->history, named);
}

static void find_gungraun(Folder *folder)
{
    Strings baselines = {0};
    for (size_t i = 0; i < folder->names.count; i++) {
        const char *baseline = gungraun_baseline_of(folder->names.items[i]);
        bool is_wanted = folder->history->visitor.wants_heap ||
                         !gungraun_names_other_output(folder->names.items[i]);
        if (baseline && *baseline && is_wanted &&
            (!folder->history->baseline || string_equal(baseline, folder->history->baseline)))
            strings_add_once(folder->scope, &baselines, baseline);
    }
    for (size_t i = 0; baselines.count && i < folder->names.count; i++)
        if (gungraun_baseline_of(folder->names.items[i]))
            take(folder, folder->names.items[i]);
    for (size_t i = 0; i < baselines.count; i++) {
        folder->baseline = baselines.items[i];
        gungraun_visit(folder->scope, folder->path, &folder->names, folder->path, folder->baseline,
                       (Visitor){note_benchmark, folder, folder->history->visitor.wants_heap});
    }
}

/* cgann-diff-ID1-ID2-REST says which of cgout-ID1-REST and cgout-ID2-REST is the base. The raw
 * profiles are not cut off, so they are preferred. An id may hold dashes itself. */
static bool find_rustc_perf(Folder *folder, Scope *scope, const char *name)
{
    const char *ids = name + strlen("cgann-diff-");
    for (const char *first = ids; (first = strchr(first, '-')); first++) {
        for (const char *second = first + 1; (second = strchr(second, '-')); second++) {
            const char *base =
                string_format(scope, "cgout-%.*s%s", (int)(first - ids), ids, second);
            const char *candidate = string_format(scope, "cgout%s", first);
            if (folder_has(&folder->names, base) && folder_has(&folder->names, candidate)) {
                take(folder, string_format(scope, "cgdiff-%s", ids));
                visit_pair(folder, scope, name, second + 1, base, candidate);
                return true;
            }
        }
    }
    return false;
}

/* cgann-ID-REST is a report of cgout-ID-REST, and cgann-diff-latest a copy of another diff. */
static bool repeats_in_rustc_perf(const Folder *folder, Scope *scope, const char *name)
{
    if (!string_equal(name, "cgann-diff-latest"))
        return folder_has(&folder->names, string_format(scope, "cgout%s", strchr(name, '-')));
    for (size_t i = 0; i < folder->names.count; i++) {
        const char *other = folder->names.items[i];
        if (other != name && string_starts(other, "cgann-diff-") &&
            files_are_equal(scope, inside(folder, scope, name), inside(folder, scope, other)))
            return true;
    }
    return false;
}

static bool find_layout(Folder *folder, Scope *scope, const char *name)
{
    if (string_starts(name, "cgann-") && repeats_in_rustc_perf(folder, scope, name))
        return true;
    if (string_starts(name, "cgann-diff-"))
        return find_rustc_perf(folder, scope, name);
    const char *partner = string_starts(name, "base")
                              ? string_format(scope, "candidate%s", name + strlen("base"))
                              : NULL;
    if (!partner || !folder_has(&folder->names, partner))
        return false;
    const char *base = inside(folder, scope, name);
    const char *candidate = inside(folder, scope, partner);
    if (path_is_folder(base) && path_is_folder(candidate)) {
        visit_suite(folder, scope, base, candidate,
                    string_equal(name, "base") ? folder->path : base);
        take(folder, partner);
        return true;
    }
    bool wants_heap = folder->history->visitor.wants_heap;
    if (!file_is_run(scope, base, wants_heap) && !file_is_run(scope, candidate, wants_heap))
        return false;
    visit_pair(folder, scope, partner, NULL, name, partner);
    return true;
}

static void visit_file(Scope *scope, HistoryWalk *history, const char *path)
{
    Content content = file_sniff(scope, path).content;
    const char *name = path_base(path);
    const char *refusal = file_refusal(scope, path);
    if (content != CONTENT_COMPARISON &&
        (gungraun_names_other_output(name) || file_is_bystander(name, content)))
        return;
    if (content == CONTENT_RUN)
        history->lone_profiles++;
    else if (refusal)
        visit(history, (Request){.id = path, .error = refusal});
    else
        file_visit_reports(scope, path, history->visitor);
}

static void walk(Scope *outer, HistoryWalk *history, const char *path, const FolderTrail *above,
                 const Table *compared)
{
    Scope *scope = scope_child(outer);
    const OpenFolder *opened = folder_open(scope, path, above);
    Folder folder = {scope,
                     history,
                     path,
                     opened->names,
                     .taken = {.scope = scope},
                     .scenarios = {.scope = scope}};
    if (opened->error)
        visit(history, (Request){.id = path, .error = opened->error});
    find_gungraun(&folder);
    for (size_t i = 0; i < folder.names.count; i++) {
        const char *name = folder.names.items[i];
        if (table_get_string(&folder.taken, name) || (compared && table_get_string(compared, name)))
            continue;
        Scope *scratch = scope_child(scope);
        const char *inner = inside(&folder, scratch, name);
        bool is_in_layout = find_layout(&folder, scratch, name);
        if (!is_in_layout && path_is_folder(inner))
            walk(scratch, history, inner, &opened->trail,
                 string_equal(name, "diffs") ? &folder.scenarios : NULL);
        else if (!is_in_layout)
            visit_file(scratch, history, inner);
        scope_free(scratch);
    }
    scope_free(scope);
}

void history_walk(Scope *scope, HistoryWalk *history, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    Scope *scratch = scope_child(scope);
    if (path_is_folder(path))
        walk(scratch, history, string_slice(scratch, path, length), NULL, NULL);
    else
        file_visit_reports(scratch, path, history->visitor);
    scope_free(scratch);
}
