#include "rules/harness.h"

#include "base/embedded.h"
#include "base/folder.h"
#include "base/source.h"

#define BLANKS " \t"
#define WILDCARDS "*?"
#define EXTENSION ".harness"

extern const EmbeddedFile builtin_harness_files[];

static const char *const marker_keys[] = {"start",   "stop", "pause", "resume",
                                          "restart", "end",  "fail"};
static const char *const listing_words[] = {"lines", "lines-any-status", "ctest-json"};

/* Ends the first word, and returns what follows the blanks after it. */
static char *cut_word(char *text)
{
    char *end = text + strcspn(text, BLANKS);
    char *rest = end + strspn(end, BLANKS);
    *end = '\0';
    return rest;
}

static Strings split(Scope *scope, char *text, const char *separators)
{
    Strings pieces = {0};
    for (char *piece, *rest = NULL; (piece = strtok_r(text, separators, &rest)); text = NULL)
        VEC_PUSH(scope, pieces, string_trim(piece));
    return pieces;
}

/* Callgrind would lose one of two such patterns. */
static bool start_alike(const char *a, const char *b)
{
    size_t lengths[] = {strcspn(a, WILDCARDS), strcspn(b, WILDCARDS)};
    return strncmp(a, b, lengths[lengths[1] < lengths[0]]) == 0;
}

static Marker marker_parse(const Source *source, const Markers *earlier, MarkerKind kind,
                           char *value)
{
    const char *function = cut_word(value);
    bool is_after = string_equal(value, "after");
    if (!*function || !(is_after || string_equal(value, "before")))
        source_fail(source, "%s takes 'before' or 'after', and then a function", marker_keys[kind]);
    if (strcspn(function, WILDCARDS) < 2)
        source_fail(source, "a function must start with two characters that are no wildcards");
    for (size_t i = 0; i < earlier->count; i++)
        if (earlier->items[i].is_after == is_after &&
            start_alike(earlier->items[i].function + is_after, function + is_after))
            source_fail(source,
                        "this function and '%s' must differ before either has a wildcard or ends",
                        earlier->items[i].function);
    return (Marker){kind, is_after, function};
}

static ListingFormat listing_parse(const Source *source, const char *value)
{
    for (size_t i = 0; i < LENGTH_OF(listing_words); i++)
        if (string_equal(value, listing_words[i]))
            return (ListingFormat)i;
    source_fail(source, "listing takes lines, lines-any-status or ctest-json, not '%s'", value);
}

static Pattern *name_regex_parse(const Source *source, const char *value)
{
    Pattern *pattern = NEW(source->scope, Pattern, 1);
    *pattern = (Pattern){string_format(source->scope, "^(?:%s)$", value), source->path,
                         source->line, .id = 1};
    pattern_make_regex(source->scope, pattern);
    return pattern;
}

static void field_parse(const Source *source, Harness *harness, const char *key, char *value)
{
    Scope *scope = source->scope;
    for (size_t kind = 0; kind < LENGTH_OF(marker_keys); kind++)
        if (string_equal(key, marker_keys[kind])) {
            Marker marker = marker_parse(source, &harness->markers, (MarkerKind)kind, value);
            VEC_PUSH(scope, harness->markers, marker);
            return;
        }
    if (string_equal(key, "mark"))
        VEC_PUSH(scope, harness->marks, value);
    else if (string_equal(key, "clock"))
        VEC_PUSH(scope, harness->clocks, split(scope, value, "&"));
    else if (string_equal(key, "list"))
        harness->list = split(scope, value, BLANKS);
    else if (string_equal(key, "listing"))
        harness->listing = listing_parse(source, value);
    else if (string_equal(key, "name"))
        harness->name_regex = name_regex_parse(source, value);
    else if (string_equal(key, "run"))
        harness->run = split(scope, value, BLANKS);
    else if (string_equal(key, "escape"))
        harness->escaped = value;
    else if (string_equal(key, "without"))
        harness->without = value;
    else if (string_equal(key, "skipped"))
        VEC_PUSH(scope, harness->skipped, value);
    else if (!string_equal(key, "format"))
        source_fail(source, "unknown key '%s'", key);
    else if (!string_equal(value, "1"))
        source_fail(source, "this symsift reads format 1 of harness files, not '%s'", value);
}

static Harness harness_parse(Source *source)
{
    Scope *scope = source->scope;
    const char *file = path_base(source->path);
    Harness harness = {string_slice(scope, file, strcspn(file, ".")), .escaped = ""};
    for (const char *line; (line = source_line(source));) {
        char *key = string_trim(string_slice(scope, line, strlen(line)));
        source_check_endings(source, key);
        if (!*key || *key == '#')
            continue;
        char *value = cut_word(key);
        if (!*value)
            source_fail(source, "%s needs a value", key);
        field_parse(source, &harness, key, value);
    }
    if (!harness.list.count || !strstr(strings_join(scope, &harness.run, " "), HARNESS_NAME_SLOT))
        scope_fail_at(scope, source->path, 0,
                      "a harness needs 'list', and 'run' with " HARNESS_NAME_SLOT " in it");
    return harness;
}

Harnesses harnesses_builtin(Scope *scope)
{
    Harnesses all = {0};
    for (const EmbeddedFile *file = builtin_harness_files; file->path; file++)
        VEC_PUSH(
            scope, all,
            harness_parse(source_from_memory(scope, file->path, file->text, strlen(file->text))));
    return all;
}

static const Harness *harness_read(Scope *scope, const char *path)
{
    Harness *harness = NEW(scope, Harness, 1);
    *harness = harness_parse(source_open(scope, path));
    const Pattern *regex = harness->name_regex;
    const char *problem = regex ? pattern_problem(scope, regex) : NULL;
    if (regex && !problem && pattern_replacement_problem(scope, regex, "$1"))
        problem = "the regex needs a group, which captures the name";
    if (problem)
        scope_fail_at(scope, path, regex->line, "%s", problem);
    return harness;
}

const Harness *harness_find(Scope *scope, const char *name)
{
    if (strchr(name, '/') || string_ends(name, EXTENSION))
        return harness_read(scope, name);
    Harnesses all = harnesses_builtin(scope);
    Strings names = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (string_equal(all.items[i].name, name))
            return memcpy(NEW(scope, Harness, 1), &all.items[i], sizeof(Harness));
        VEC_PUSH(scope, names, all.items[i].name);
    }
    scope_fail(scope, "unknown harness '%s'; give %s, none, or a " EXTENSION " file", name,
               strings_join(scope, &names, ", "));
}
