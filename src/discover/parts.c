#include "discover/parts.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/table.h"
#include "compare/load.h"
#include "discover/dumps.h"
#include "discover/files.h"
#include "discover/gungraun.h"

/* What one run has of one scenario. */
typedef struct {
    VEC(const Dump *) dumps;
    const Dump *idle; /* Stands in if there are none, to show that nothing was counted. */
} Share;

typedef struct {
    Scope *scope;
    Dumps dumps;     /* By process, and then in the order that they were written. */
    Table processes; /* By pid: the place of its first dump, counted from 1. */
    Table shares;    /* By scenario. */
    bool has_names;
} SplitRun;

typedef VEC(SplitRun) SplitRuns;

int64_t parts_pid_in_name(const char *path)
{
    const char *name = path_base(path);
    const char *ending = name + strspn(name, "0123456789");
    bool fits = string_equal(ending, ".out") || string_equal(ending, ".out.gz");
    return fits ? strtoll(name, NULL, 10) : 0;
}

static bool is_among_its_children(const Dump *dump)
{
    return dump->pid && parts_pid_in_name(dump->path) == dump->pid;
}

/* Valgrind leaves an empty file for a process that goes on to a program which it is to skip. */
static void add_file(SplitRun *run, Table *pids, const char *path)
{
    int64_t pid = parts_pid_in_name(path);
    table_put(pids, &pid, sizeof pid);
    if (!pid || file_sniff(run->scope, path).content != CONTENT_EMPTY)
        dumps_find(run->scope, path, &run->dumps);
}

static void add_children(SplitRun *run, Table *pids, Dump parent)
{
    const char *folder =
        string_slice(run->scope, parent.path, (size_t)(path_base(parent.path) - parent.path));
    for (size_t i = 0; i < parent.children.count; i++) {
        int64_t pid = parent.children.items[i];
        const char *path = string_format(run->scope, "%s%lld.out", folder, (long long)pid);
        path = path_is_file(path) ? path : string_format(run->scope, "%s.gz", path);
        if (!table_get(pids, &pid, sizeof pid) && path_is_file(path))
            add_file(run, pids, path);
    }
}

static int dump_order(const void *left, const void *right)
{
    const Dump *a = left;
    const Dump *b = right;
    if (a->pid != b->pid || a->command != b->command)
        return a->pid != b->pid ? ORDER(a->pid, b->pid) : ORDER(a->command, b->command);
    if (a->number != b->number)
        return ORDER(a->number, b->number);
    return a->path != b->path ? strcmp(a->path, b->path) : ORDER(a->body.start, b->body.start);
}

static void find_dumps(SplitRun *run, const Strings *paths)
{
    Table pids = {.scope = run->scope};
    for (size_t i = 0; i < paths->count; i++)
        add_file(run, &pids, paths->items[i]);
    for (size_t i = 0; i < run->dumps.count; i++)
        if (run->dumps.items[i].children.count && is_among_its_children(&run->dumps.items[i]))
            add_children(run, &pids, run->dumps.items[i]);
    VEC_SORT(run->dumps, dump_order);
    for (size_t i = run->dumps.count; i--;) {
        Dump *dump = &run->dumps.items[i];
        table_put(&run->processes, &dump->pid, sizeof dump->pid)->number = i + 1;
        /* An option such as --dump-every-bb only cuts in two what the program names next. */
        if (dump->is_automatic && i + 1 < run->dumps.count && dump[1].pid == dump->pid &&
            dump[1].command == dump->command)
            dump->name = dump[1].name;
        run->has_names |= dump->name != NULL;
    }
}

static Share *share_named(SplitRun *run, const char *name)
{
    Slot *slot = table_put_string(&run->shares, name);
    if (!slot->value)
        slot->value = NEW(run->scope, Share, 1);
    return slot->value;
}

/* A process that a named part started belongs to it, and so do the ones that this started. */
static void take_children(SplitRun *run, Share *share, Table *taken)
{
    for (size_t i = 0; i < share->dumps.count; i++) {
        const Dump *parent = share->dumps.items[i];
        for (size_t j = 0; j < parent->children.count; j++) {
            int64_t pid = parent->children.items[j];
            const Slot *first = table_get(&run->processes, &pid, sizeof pid);
            if (!first || table_put(taken, &pid, sizeof pid)->number++)
                continue;
            for (size_t at = first->number - 1;
                 at < run->dumps.count && run->dumps.items[at].pid == pid; at++)
                if (!run->dumps.items[at].name)
                    VEC_PUSH(run->scope, share->dumps, &run->dumps.items[at]);
        }
    }
}

static SplitRun run_split(Scope *scope, const Strings *paths)
{
    const Table empty = {.scope = scope};
    SplitRun run = {scope, .processes = empty, empty};
    Strings files = load_files_of_run(scope, paths);
    find_dumps(&run, &files);
    const Dump *end = run.dumps.count ? run.dumps.items + run.dumps.count : NULL;
    Table with_names = empty;
    for (const Dump *dump = run.dumps.items; dump != end; dump++) {
        if (!dump->name)
            continue;
        Share *share = share_named(&run, dump->name);
        VEC_PUSH(scope, share->dumps, dump);
        table_put(&with_names, &dump->pid, sizeof dump->pid);
    }
    Table taken = empty;
    for (const Slot *slot = table_first(&run.shares); slot; slot = table_next(slot))
        take_children(&run, slot->value, &taken);
    for (const Dump *dump = run.dumps.items; dump != end; dump++) {
        if (dump->name || table_get(&taken, &dump->pid, sizeof dump->pid))
            continue;
        bool has_names = table_get(&with_names, &dump->pid, sizeof dump->pid) != NULL;
        Share *share = share_named(&run, has_names ? OTHER_PARTS : OTHER_PROCESSES);
        if (dump->is_idle)
            share->idle = dump;
        else
            VEC_PUSH(scope, share->dumps, dump);
    }
    return run;
}

/* In the runner's folder, a child with no file was skipped. Elsewhere it may have been left behind,
 * with all of the benchmark's work. */
static const char *lost_child(const SplitRun *run, const Dump *dump)
{
    for (size_t i = 0; dump->name && !is_among_its_children(dump) && i < dump->children.count; i++)
        if (!table_get(&run->processes, &dump->children.items[i], sizeof dump->pid))
            return string_format(
                run->scope,
                "%s:%zu: this part started process %lld, whose profile is not here; give the "
                "folder that has every PID.out",
                source_label(run->scope, dump->path), dump->body.line,
                (long long)dump->children.items[i]);
    return NULL;
}

/* One for each file; none if the run lacks the scenario. */
static Strings share_paths(const SplitRun *run, const char *name, const char **error)
{
    Strings paths = {0};
    const Slot *slot = table_get_string(&run->shares, name);
    if (!slot)
        return paths;
    const Share *share = slot->value;
    const Dump *const *dumps = share->dumps.count ? share->dumps.items : &share->idle;
    size_t count = share->dumps.count ? share->dumps.count : 1;
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && dumps[end]->path == dumps[start]->path; end++) {
            *error = *error ? *error : lost_child(run, dumps[end]);
            *error = *error ? *error : file_refusal(run->scope, dumps[end]->path);
        }
        VEC_PUSH(run->scope, paths, dumps_path(run->scope, dumps + start, end - start));
    }
    return paths;
}

static void fill_side(Scope *scope, Request *part, Side side, const Request *whole,
                      const SplitRuns *runs, const char *name)
{
    const char *lacking = NULL;
    for (size_t i = 0; i < runs->count; i++) {
        Strings paths = share_paths(&runs->items[i], name, &part->error);
        if (!whole->runs[side].count)
            part->sides[side] = paths;
        else if (paths.count)
            VEC_PUSH(scope, part->runs[side], paths);
        else
            lacking = whole->runs[side].items[i].items[0];
    }
    if (lacking && part->runs[side].count && !part->error)
        part->error = string_format(
            scope,
            "%s: this run lacks '%.200s', which other runs have; name the same parts in each",
            lacking, name);
}

/* "." is a folder's own runs, and the files PID.out have no name to put in front. */
static const char *name_within(Scope *scope, const char *whole, const char *name)
{
    const char *last = path_base(whole ? whole : "");
    if (whole && (string_equal(last, ".") || string_equal(last, OTHER_PROCESSES)))
        whole = string_slice(scope, whole, (size_t)(last - whole));
    return path_join(scope, whole ? whole : "", name);
}

static void visit_part(Scope *scope, const Request *whole, const SplitRuns sides[SIDES],
                       const char *name, Visitor visitor)
{
    Request part = {name_within(scope, whole->id, name), name_within(scope, whole->scenario, name),
                    .meta = whole->meta};
    if (whole->base_id)
        part.base_id = name_within(scope, whole->base_id, name);
    for (Side side = BASE; side < SIDES; side++)
        fill_side(scope, &part, side, whole, &sides[side], name);
    if (part.error)
        part = (Request){part.id, part.scenario, part.error, .meta = part.meta};
    visitor.visit(visitor.context, &part);
}

/* Sorted. One that only has idle stand-ins is left out. */
static Strings scenario_names(Scope *scope, const SplitRuns sides[SIDES])
{
    Table seen = {.scope = scope};
    Strings names = {0};
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < sides[side].count; i++)
            for (const Slot *slot = table_first(&sides[side].items[i].shares); slot;
                 slot = table_next(slot))
                if (((const Share *)slot->value)->dumps.count &&
                    !table_put_string(&seen, slot->key)->number++)
                    VEC_PUSH(scope, names, slot->key);
    VEC_SORT(names, string_order);
    return names;
}

static RunPaths runs_of(const Request *request, Side side)
{
    Strings *only = (Strings *)&request->sides[side];
    return only->count ? (RunPaths){only, 1, 1} : request->runs[side];
}

static bool may_have_names(Scope *scope, const Strings *paths)
{
    Strings files = load_files_of_run(scope, paths);
    for (size_t i = 0; i < files.count; i++)
        if (source_is_excerpt(files.items[i]) || gungraun_owns(scope, files.items[i]))
            return false;
    for (size_t i = 0; i < files.count; i++)
        if (dumps_precede_end(scope, source_file(scope, files.items[i])))
            return true;
    return false;
}

/* A file that is no profile is one error, and does not show that each scenario is missing. */
static bool is_readable(const SplitRuns *runs)
{
    for (size_t i = 0; i < runs->count; i++)
        for (size_t j = 0; j < runs->items[i].dumps.count; j++)
            if (runs->items[i].dumps.items[j].body.end)
                return true;
    return !runs->count;
}

static bool split_sides(Scope *scope, const Request *request, SplitRuns sides[SIDES])
{
    Side leading = load_has_side(request, BASE) ? BASE : CANDIDATE;
    RunPaths runs = runs_of(request, leading);
    if (!runs.count || !may_have_names(scope, runs.items))
        return false;
    for (Side side = leading; side < SIDES; side++) {
        runs = runs_of(request, side);
        for (size_t i = 0; i < runs.count; i++) {
            VEC_PUSH(scope, sides[side], run_split(scope, &runs.items[i]));
            if (!VEC_AT(sides[leading], 0)->has_names)
                return false;
        }
    }
    return is_readable(&sides[CANDIDATE]);
}

void parts_visit(Scope *scope, const Request *request, Visitor visitor)
{
    Scope *scratch = scope_child(scope);
    SplitRuns sides[SIDES] = {{0}, {0}};
    if (split_sides(scratch, request, sides)) {
        Strings names = scenario_names(scratch, sides);
        for (size_t i = 0; i < names.count; i++)
            visit_part(scratch, request, sides, names.items[i], visitor);
    } else {
        visitor.visit(visitor.context, request);
    }
    scope_free(scratch);
}

void parts_copy_pipes(Scope *scope, Request *request)
{
    for (Side side = BASE; side < SIDES; side++) {
        Strings *paths = &request->sides[side];
        for (size_t i = 0; i < paths->count; i++)
            paths->items[i] = source_copy_pipe(scope, paths->items[i]);
        if (!may_have_names(scope, &request->sides[BASE]))
            return;
    }
}
