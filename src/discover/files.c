#include "discover/files.h"

#include <sys/stat.h>

#include "base/folder.h"

bool file_attempt(Scope *scope, void (*work)(Scope *, void *), void *context)
{
    Scope *scratch = scope_child(scope);
    bool is_done = scope_try(scratch, work, context);
    if (!is_done && scope_ran_out(scratch))
        scope_need(scope, NULL);
    scope_free(scratch);
    return is_done;
}

typedef struct {
    const char *path;
    Sniff sniff;
} Look;

static void look_at(Scope *scope, void *context)
{
    Look *look = context;
    look->sniff = read_sniff(source_open(scope, look->path));
}

Sniff file_sniff(Scope *scope, const char *path)
{
    Look look = {path, {.content = CONTENT_UNREADABLE}};
    if (path_is_file(path))
        file_attempt(scope, look_at, &look);
    return look.sniff;
}

bool file_is_run(Scope *scope, const char *path, bool wants_heap)
{
    Content content = file_sniff(scope, path).content;
    return content == CONTENT_RUN || (wants_heap && content == CONTENT_HEAP);
}

typedef struct {
    const char *a, *b;
    bool are_equal;
} TwoFiles;

static void compare_files(Scope *scope, void *context)
{
    TwoFiles *files = context;
    Source *a = source_open(scope, files->a);
    files->are_equal = source_equal(a, source_open(scope, files->b));
}

bool files_are_equal(Scope *scope, const char *a, const char *b)
{
    TwoFiles files = {a, b, false};
    return path_is_file(a) && path_is_file(b) && file_attempt(scope, compare_files, &files) &&
           files.are_equal;
}

const char *file_refusal(Scope *scope, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return NULL;
    return string_format(
        scope, "%s: this is a pipe, a socket or a device, not a file; remove it from the folder",
        path);
}

/* gungraun keeps the logs of earlier runs as NAME.log.old and NAME.log.base@BASELINE. */
static size_t length_without_age(const char *name)
{
    const char *baseline = strstr(name, ".base@");
    if (baseline && !strchr(baseline + 1, '.'))
        return (size_t)(baseline - name);
    return strlen(name) - (string_ends(name, ".old") ? strlen(".old") : 0);
}

static bool has_ending(const char *name, const char *const *endings, size_t count)
{
    size_t length = length_without_age(name);
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(endings[i]);
        if (size <= length && memcmp(name + length - size, endings[i], size) == 0)
            return true;
    }
    return false;
}

static bool is_project_file(const char *name)
{
    return string_starts(name, "README") || string_starts(name, "LICENSE") ||
           string_equal(name, "Makefile");
}

bool name_suits_report(const char *name)
{
    static const char *const endings[] = {".txt", ".md", ".log", ".stdout", ".stderr"};
    return has_ending(name, endings, LENGTH_OF(endings)) && !is_project_file(name);
}

bool name_is_bystander(const char *name)
{
    static const char *const endings[] = {
        ".log", ".csv",  ".tsv",    ".json",   ".jsonl", ".md",     ".html",  ".svg",
        ".png", ".xml",  ".yml",    ".yaml",   ".toml",  ".rules",  ".db",    ".sqlite",
        ".sh",  ".lock", ".stdout", ".stderr", ".map",   ".bb.out", ".pc.out"};
    return has_ending(name, endings, LENGTH_OF(endings)) || is_project_file(name);
}

bool file_is_bystander(const char *name, Content content)
{
    switch (content) {
    case CONTENT_OTHER_TOOL:
    case CONTENT_HEAP:
        return true;
    case CONTENT_OTHER:
    case CONTENT_EMPTY:
        return name_is_bystander(name);
    case CONTENT_UNREADABLE:
        return name_is_bystander(name) && !name_suits_report(name);
    case CONTENT_FRAGMENT:
        /* A line of a log can resemble a row. */
        return name_is_bystander(name) && !(name_suits_report(name) && string_ends(name, ".md"));
    default:
        return false;
    }
}

typedef struct {
    Scope *scope;
    const char *path;
    Excerpts places;
} Parting;

static void part_reports(Scope *scope, void *context)
{
    Parting *parting = context;
    parting->places = read_report_places(parting->scope, source_open(scope, parting->path));
}

void file_visit_reports(Scope *scope, const char *path, Visitor visitor)
{
    Parting parting = {.scope = scope, path};
    /* What cannot be read fails when it is compared, and a pipe can be read only once. */
    if (path_is_file(path))
        file_attempt(scope, part_reports, &parting);
    if (!parting.places.count)
        visitor.visit(visitor.context, &(Request){.id = path, .path = path});
    for (size_t i = 0; i < parting.places.count; i++)
        visitor.visit(visitor.context, &(Request){.id = string_format(scope, "%s#%zu", path, i + 1),
                                                  .path = source_excerpt_path(
                                                      scope, path, &parting.places.items[i], 1)});
}
