#include "discover/scenarios.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/sort.h"
#include "discover/parts.h"

typedef struct {
    const char *name; /* Without .gz and its pid. */
    const char *stem; /* Also without its part and thread. */
    const char *path;
    Sniff sniff;
} File;

/* Cuts the mark and a number off the end, if the number is the one given. -1 stands for any. */
static void cut_number(char *name, const char *mark, int64_t number)
{
    char *digits = name + strlen(name);
    while (digits > name && char_is_digit(digits[-1]))
        digits--;
    char *start = (size_t)(digits - name) > strlen(mark) ? digits - strlen(mark) : NULL;
    if (*digits && start && string_starts(start, mark) && number &&
        (number < 0 || strtoll(digits, NULL, 10) == number))
        *start = '\0';
}

static void cut_pid(char *name, const Sniff *sniff)
{
    /* Cachegrind's header does not state the pid that its default name ends with. */
    cut_number(name, ".", string_starts(name, "cachegrind.out.") ? -1 : sniff->pid);
}

static File file_new(Scope *scope, const Member *member)
{
    Sniff sniff = file_sniff(scope, member->path);
    size_t length = strlen(member->name) - (string_ends(member->name, ".gz") ? strlen(".gz") : 0);
    char *name = string_slice(scope, member->name, length);
    char *stem = string_slice(scope, member->name, length);
    cut_number(stem, "-", sniff.thread);
    cut_number(stem, ".", sniff.part);
    cut_number(stem, ".p", sniff.part);
    cut_number(stem, ".t", sniff.thread ? sniff.thread : 1);
    cut_pid(stem, &sniff);
    cut_pid(name, &sniff);
    if (sniff.content == CONTENT_EMPTY && string_starts(stem, "callgrind.out."))
        cut_number(stem, ".", -1);
    return (File){name, stem, member->path, sniff};
}

static int stem_order(const void *left, const void *right)
{
    const File *a = left;
    const File *b = right;
    int order = strcmp(a->stem, b->stem);
    return order ? order : strcmp(a->path, b->path);
}

/* `aes-1` with `thread: 1` may be a scenario of that name, unless another piece of its run is here.
 */
static bool has_fellow(const File *alike, size_t count, const File *file)
{
    for (size_t i = 0; i < count; i++) {
        const Sniff *other = &alike[i].sniff;
        if (other->content == CONTENT_EMPTY ||
            (other->pid == file->sniff.pid &&
             (other->thread != file->sniff.thread || other->part != file->sniff.part)))
            return true;
    }
    return false;
}

static const char *without_gz(Scope *scope, const char *path)
{
    return string_ends(path, ".gz") ? string_slice(scope, path, strlen(path) - strlen(".gz"))
                                    : path;
}

/* Callgrind leaves an empty OUT beside the threads OUT-01 and so on. Any other empty file is what
 * is left of a run that was killed. */
static bool stands_beside_threads(Scope *scope, const File *files, size_t count, const File *empty)
{
    const char *start = string_format(scope, "%s-", without_gz(scope, empty->path));
    for (size_t i = 0; i < count; i++)
        if (files[i].sniff.thread && string_starts(files[i].path, start))
            return true;
    return false;
}

/* `gzip -k` leaves the file that it packed. */
static const File *find_unpacked(Scope *scope, const File *files, size_t count, const File *file)
{
    File wanted = {.stem = file->stem, .path = without_gz(scope, file->path)};
    return wanted.path == file->path ? NULL
                                     : bsearch(&wanted, files, count, sizeof *files, stem_order);
}

/* The files have one name, and are sorted by path. */
static Scenario scenario_new(Scope *scope, const File *files, size_t count)
{
    Scenario scenario = {files->name, .is_bystander = true};
    for (const File *file = files; file < files + count; file++) {
        Content content = file->sniff.content;
        scenario.is_bystander &=
            (content != CONTENT_HEAP && file_is_bystander(file->name, content)) ||
            (content == CONTENT_OTHER && string_ends(file->name, ".txt"));
        if (content == CONTENT_UNREADABLE && !scenario.error)
            scenario.error = file_refusal(scope, file->path);
        const File *unpacked = find_unpacked(scope, files, count, file);
        if (unpacked && !scenario.error && !files_are_equal(scope, unpacked->path, file->path))
            scenario.error = string_format(
                scope, "%s: this is not a packed copy of %s; remove the one that is stale",
                file->path, path_base(unpacked->path));
        if (!unpacked &&
            !(content == CONTENT_EMPTY && stands_beside_threads(scope, files, count, file)))
            VEC_PUSH(scope, scenario.paths, file->path);
    }
    return scenario;
}

static int name_order(const void *left, const void *right)
{
    return strcmp(((const Scenario *)left)->name, ((const Scenario *)right)->name);
}

/* X.log beside the scenario X holds what the program printed, which may be any bytes. */
static bool is_log_of_scenario(Scope *scope, const File *file, const Scenarios *earlier)
{
    const char *dot = strrchr(file->name, '.');
    if (file->sniff.content != CONTENT_UNREADABLE || !dot || !name_is_bystander(file->name) ||
        !earlier->count)
        return false;
    Scenario wanted = {.name = string_slice(scope, file->name, (size_t)(dot - file->name))};
    const Scenario *found =
        bsearch(&wanted, earlier->items, earlier->count, sizeof wanted, name_order);
    return found && !found->is_bystander;
}

static bool is_report(const File *file)
{
    return file->sniff.content == CONTENT_RUN || file->sniff.content == CONTENT_COMPARISON;
}

/* `cg_annotate ... >x.txt 2>&1` leaves its error message where the report should be. That is told
 * from a log by its neighbours: reports are named as it is, or it is a .txt with none beside it. */
static bool is_failed_report(const File *all, size_t count, const File *file)
{
    const char *ending = strrchr(file->name, '.');
    if (file->sniff.content != CONTENT_OTHER || !file->sniff.tells_of_error || !ending ||
        !name_suits_report(file->name))
        return false;
    bool has_neighbour = false;
    for (const File *other = all; other < all + count; other++) {
        if (is_report(other) && string_ends(other->name, ending))
            return true;
        has_neighbour |= is_report(other);
    }
    return !has_neighbour && string_equal(ending, ".txt");
}

typedef VEC(File) SniffedFiles;

/* DHAT's profiles or the others, never both, since they may be of the very same runs. */
static SniffedFiles files_of_one_kind(Scope *scope, const Members *members, bool wants_heap)
{
    SniffedFiles files = {NEW(scope, File, members->count), members->count, members->count};
    bool takes_heap = false;
    for (size_t i = 0; i < files.count; i++) {
        files.items[i] = file_new(scope, &members->items[i]);
        takes_heap |= wants_heap && files.items[i].sniff.content == CONTENT_HEAP;
    }
    VEC_KEEP_IF(files, file, takes_heap ? !is_report(file) : file->sniff.content != CONTENT_HEAP);
    return files;
}

Scenarios scenarios_group(Scope *scope, const Members *members, bool suffixes_are_sure,
                          bool wants_heap)
{
    SniffedFiles files = files_of_one_kind(scope, members, wants_heap);
    File *all = files.items;
    qsort(all, files.count, sizeof *all, stem_order);
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count && string_equal(all[end].stem, all[start].stem))
            end++;
        for (size_t i = start; i < end; i++)
            if (suffixes_are_sure || has_fellow(all + start, end - start, &all[i]))
                all[i].name = all[i].stem;
    }
    for (size_t i = 0; i < files.count; i++)
        all[i].stem = all[i].name;
    qsort(all, files.count, sizeof *all, stem_order);

    Scenarios scenarios = {0};
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count && string_equal(all[end].name, all[start].name))
            end++;
        Scenario scenario = scenario_new(scope, all + start, end - start);
        scenario.is_bystander |= is_log_of_scenario(scope, &all[start], &scenarios);
        if (is_failed_report(all, files.count, &all[start])) {
            scenario.is_bystander = false;
            scenario.error = string_format(scope,
                                           "%s: this holds an error message and no report; "
                                           "write the report again, or remove the file",
                                           all[start].path);
        }
        VEC_PUSH(scope, scenarios, scenario);
    }
    return scenarios;
}

/* Which side's next name comes first, or 0 if they are the same. */
static int next_order(const Scenarios sides[SIDES], const size_t at[SIDES])
{
    if (at[BASE] == sides[BASE].count || at[CANDIDATE] == sides[CANDIDATE].count)
        return at[BASE] == sides[BASE].count ? 1 : -1;
    return strcmp(sides[BASE].items[at[BASE]].name, sides[CANDIDATE].items[at[CANDIDATE]].name);
}

void scenarios_visit(Scope *scope, const Scenarios sides[SIDES], const char *origin,
                     const char *prefix, Visitor visitor)
{
    for (size_t at[SIDES] = {0, 0};
         at[BASE] < sides[BASE].count || at[CANDIDATE] < sides[CANDIDATE].count;) {
        int order = next_order(sides, at);
        Request request = {0};
        const Scenario *wanted = NULL;
        for (Side side = BASE; side < SIDES; side++) {
            if (side == BASE ? order > 0 : order < 0)
                continue;
            const Scenario *scenario = &sides[side].items[at[side]++];
            request.sides[side] = scenario->paths;
            request.error = request.error ? request.error : scenario->error;
            wanted = scenario->is_bystander ? wanted : scenario;
        }
        if (!wanted)
            continue;
        if (request.error)
            request = (Request){.error = request.error};
        Scope *scratch = scope_child(scope);
        request.scenario = path_join(scratch, prefix, wanted->name);
        request.id = path_join(scratch, origin, request.scenario);
        parts_visit(scratch, &request, visitor);
        scope_free(scratch);
    }
}
