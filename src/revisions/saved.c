#include "revisions/saved.h"

#include <strings.h>

#include "base/folder.h"
#include "base/spelling.h"
#include "revisions/cache.h"
#include "revisions/program.h"

static const struct {
    const char *key;
    unsigned kinds;
} keys[] = {
    {"build", SAVED_RUNNING},
    {"directory", SAVED_RUNNING},
    {"timeout", SAVED_RUNNING},
    {"keep-env", SAVED_RUNNING},
    {"real-random", SAVED_RUNNING},
    {"no-warm-up", SAVED_RUNNING},
    {"command", SAVED_BENCHMARK},
    {"valgrind", SAVED_RUNNING | SAVED_BENCHMARK},
    {"harness", SAVED_RUNNING | SAVED_BENCHMARK},
    {"only", SAVED_RUNNING | SAVED_BENCHMARK},
    {"filter", SAVED_RUNNING | SAVED_BENCHMARK},
    {"heap", SAVED_RUNNING | SAVED_BENCHMARK},
    {"fail-above", SAVED_JUDGING},
    {"fail-entry-above", SAVED_JUDGING},
    {"fail-below", SAVED_JUDGING},
    {"thresholds", SAVED_JUDGING},
    {"rules", SAVED_JUDGING},
    {"disable", SAVED_JUDGING},
    {"no-builtin-rules", SAVED_JUDGING},
    {"no-infer", SAVED_JUDGING},
    {"presume", SAVED_JUDGING},
    {"event", SAVED_JUDGING},
    {"allow-missing", SAVED_JUDGING},
    {"allow-undecided", SAVED_JUDGING},
    {"allow-new", SAVED_JUDGING},
    {"pair-scenarios", SAVED_JUDGING},
    {"repeat", SAVED_JUDGING},
    {"max-runs", SAVED_JUDGING},
};

/* Git lists the keys in the file's order, but does not say on which lines they are. */
typedef struct {
    const char *rest;
    size_t line;
} SavedCursor;

/* What follows the key, on the next line that has it; NULL if none is found. */
static const char *cursor_seek(SavedCursor *cursor, const char *key)
{
    size_t line = cursor->line;
    for (const char *at = cursor->rest; *at;) {
        const char *start = at + strspn(at, " \t");
        if (*start == '[') {
            start += strcspn(start, "]\n");
            start += strspn(start, "] \t");
        }
        at += strcspn(at, "\n");
        at += *at == '\n';
        line++;
        if (strncasecmp(start, key, strlen(key)) == 0 && strchr(" \t\r\n=", start[strlen(key)])) {
            *cursor = (SavedCursor){at, line};
            return start + strlen(key);
        }
    }
    return NULL;
}

/* Git drops double quotes, and takes ; and # for comments even in single ones. A command would then
 * run, but not as it was written. */
static bool is_changed_by_git(const char *text)
{
    text += strspn(text, " \t=");
    if (*text == '"')
        return false;
    for (; *text && *text != '\n'; text++) {
        if (*text == '\\' && text[1])
            text++;
        else if (*text == '#')
            return !char_is_blank(text[-1]);
        else if (*text == '"' || *text == ';')
            return true;
    }
    return false;
}

static SavedKind kind_of(Scope *scope, const char *label, const SavedOption *option)
{
    unsigned allowed = option->benchmark ? SAVED_BENCHMARK : SAVED_RUNNING | SAVED_JUDGING;
    Nearest nearest = {.typed = option->key};
    for (size_t i = 0; i < LENGTH_OF(keys); i++) {
        if (!string_equal(keys[i].key, option->key))
            nearest_offer(&nearest, keys[i].key);
        else if (keys[i].kinds & allowed)
            return (SavedKind)(keys[i].kinds & allowed);
        else
            scope_fail_at(scope, label, option->line, "the key '%s' belongs under %s", option->key,
                          option->benchmark ? "[symsift]" : "[bench \"NAME\"]");
    }
    scope_fail_at(scope, label, option->line, "unknown key '%s'; did you mean '%s'?", option->key,
                  nearest.best);
}

/* `entry` is "SECTION.KEY" or "SECTION.NAME.KEY", and then any value on a new line. */
static SavedOption option_parse(Scope *scope, const char *label, const char *entry,
                                SavedCursor *cursor)
{
    size_t length = strcspn(entry, "\n");
    char *section = string_slice(scope, entry, length);
    char *dot = strrchr(section, '.');
    SavedOption option = {.key = dot ? dot + 1 : section,
                          .value = entry[length] ? entry + length + 1 : NULL};
    const char *written = cursor_seek(cursor, option.key);
    option.line = written ? cursor->line : 0;
    if (dot)
        *dot = '\0';
    if (dot && string_starts(section, "bench."))
        option.benchmark = section + strlen("bench.");
    else if (!dot || !string_equal(section, "symsift"))
        scope_fail_at(scope, label, option.line,
                      "'%.*s' is not under [symsift] or [bench \"NAME\"]", (int)length, entry);
    option.kind = kind_of(scope, label, &option);
    if ((string_equal(option.key, "build") || string_equal(option.key, "command")) && written &&
        is_changed_by_git(written))
        scope_fail_at(scope, label, option.line,
                      "git's syntax drops double quotes, and what follows ; or #; use single "
                      "quotes, and put the whole command in double ones");
    return option;
}

const SavedOptions *saved_read(Scope *scope, const char *checkout, const char *revision)
{
    const char *path = path_join(scope, checkout, SAVED_NAME);
    if (!path_is_file(path))
        return NULL;
    SavedOptions *saved = NEW(scope, SavedOptions, 1);
    saved->label = revision ? string_format(scope, "%s:" SAVED_NAME, revision) : SAVED_NAME;
    Strings words =
        WORDS(scope, "git", "config", "--file", SAVED_NAME, "--no-includes", "--list", "-z");
    ProgramOutcome outcome = program_run(scope, checkout, &words, false);
    SavedCursor cursor = {file_read(scope, path), 0};
    if (outcome.status || !cursor.rest)
        scope_fail_at(scope, saved->label, 0, "git cannot read it: %s", outcome.errors);
    Strings entries = text_pieces(&outcome.output, '\0');
    for (size_t i = 0; i < entries.count; i++)
        VEC_PUSH(scope, saved->options,
                 option_parse(scope, saved->label, entries.items[i], &cursor));
    return saved;
}

bool saved_says_how_to_run(const SavedOptions *saved)
{
    for (size_t i = 0; saved && i < saved->options.count; i++)
        if (saved->options.items[i].kind != SAVED_JUDGING)
            return true;
    return false;
}
