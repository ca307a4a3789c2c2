#include "discover/scenarios.h"

#include <stdlib.h>

#include "base/folder.h"

typedef struct {
    const char *path;
    Glance glance;
} Look;

static void look_at(Scope *scope, void *context)
{
    Look *look = context;
    look->glance = read_glance(source_open(scope, look->path));
}

Glance file_glance(Scope *scope, const char *path)
{
    Look look = {path, {.content = CONTENT_OTHER}};
    Scope *scratch = scope_child(scope);
    if (path_is_file(path) && !scope_try(scratch, look_at, &look) &&
        string_equal(scope_error(scratch), OUT_OF_MEMORY))
        scope_need(scope, NULL);
    scope_free(scratch);
    return look.glance;
}

bool name_is_bystander(const char *name)
{
    static const char *const endings[] = {".log",    ".csv",  ".tsv",  ".json",   ".jsonl",
                                          ".md",     ".html", ".svg",  ".png",    ".xml",
                                          ".yml",    ".yaml", ".toml", ".rules",  ".db",
                                          ".sqlite", ".sh",   ".lock", ".stdout", ".stderr"};
    for (size_t i = 0; i < LENGTH_OF(endings); i++)
        if (string_ends(name, endings[i]))
            return true;
    return string_starts(name, "README") || string_starts(name, "LICENSE") ||
           string_equal(name, "Makefile");
}

typedef struct {
    const char *name; /* Without .gz and its pid. */
    const char *stem; /* Also without its part and thread. */
    const char *path;
    Glance glance;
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

static void cut_pid(char *name, const Glance *glance)
{
    /* Cachegrind's header does not state the pid that its default name ends with. */
    cut_number(name, ".", string_starts(name, "cachegrind.out.") ? -1 : glance->pid);
}

static File file_new(Scope *scope, const Member *member)
{
    Glance glance = file_glance(scope, member->path);
    size_t length = strlen(member->name) - (string_ends(member->name, ".gz") ? strlen(".gz") : 0);
    char *name = string_slice(scope, member->name, length);
    char *stem = string_slice(scope, member->name, length);
    cut_number(stem, "-", glance.thread);
    cut_number(stem, ".", glance.part);
    cut_number(stem, ".p", glance.part);
    cut_number(stem, ".t", glance.thread ? glance.thread : 1);
    cut_pid(stem, &glance);
    cut_pid(name, &glance);
    if (glance.content == CONTENT_EMPTY && string_starts(stem, "callgrind.out."))
        cut_number(stem, ".", -1);
    return (File){name, stem, member->path, glance};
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
        const Glance *other = &alike[i].glance;
        if (other->content == CONTENT_EMPTY ||
            (other->pid == file->glance.pid &&
             (other->thread != file->glance.thread || other->part != file->glance.part)))
            return true;
    }
    return false;
}

Scenarios scenarios_group(Scope *scope, const Members *files, bool suffixes_are_sure)
{
    File *all = NEW(scope, File, files->count);
    for (size_t i = 0; i < files->count; i++)
        all[i] = file_new(scope, &files->items[i]);
    qsort(all, files->count, sizeof *all, stem_order);
    for (size_t start = 0, end = 0; start < files->count; start = end) {
        while (end < files->count && string_equal(all[end].stem, all[start].stem))
            end++;
        for (size_t i = start; i < end; i++)
            if (suffixes_are_sure || has_fellow(all + start, end - start, &all[i]))
                all[i].name = all[i].stem;
    }
    for (size_t i = 0; i < files->count; i++)
        all[i].stem = all[i].name;
    qsort(all, files->count, sizeof *all, stem_order);

    Scenarios scenarios = {0};
    for (size_t start = 0, end = 0; start < files->count; start = end) {
        bool has_profile = false;
        for (; end < files->count && string_equal(all[end].name, all[start].name); end++)
            has_profile |= all[end].glance.content >= CONTENT_RUN;
        Scenario scenario = {all[start].name,
                             .is_bystander =
                                 !has_profile && (name_is_bystander(all[start].name) ||
                                                  string_ends(all[start].name, ".txt"))};
        for (size_t i = start; i < end; i++) {
            /* An empty file stands beside a run's threads, and `gzip -k` leaves a second copy. */
            bool is_copy = i > start && string_ends(all[i].path, ".gz") &&
                           strlen(all[i].path) == strlen(all[i - 1].path) + strlen(".gz") &&
                           string_starts(all[i].path, all[i - 1].path);
            if (!is_copy && (!has_profile || all[i].glance.content != CONTENT_EMPTY))
                VEC_PUSH(scope, scenario.paths, all[i].path);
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
            wanted = scenario->is_bystander ? wanted : scenario;
        }
        if (!wanted)
            continue;
        Scope *scratch = scope_child(scope);
        request.scenario = path_join(scratch, prefix, wanted->name);
        request.id = path_join(scratch, origin, request.scenario);
        visitor.visit(visitor.context, &request);
        scope_free(scratch);
    }
}
