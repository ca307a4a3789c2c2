#include "findings/lines/profiled.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/unicode.h"

enum {
    LARGEST_SOURCE = 64 << 20,
    WIDEST_QUOTE = 200,
    /* Compilers put a little cost on the wrong line, so a few such lines prove no change. */
    LINES_FOR_EACH_MISFIT = 50,
};

ProfiledFile *own_file(const Sources *files, const char *name)
{
    const Slot *slot = table_get(&files->files, (const void *)&name, sizeof name);
    return slot && ((ProfiledFile *)slot->value)->is_own ? slot->value : NULL;
}

bool source_is_library(const Sources *files, const char *file)
{
    return !own_file(files, file);
}

ProfiledFile *file_named(Sources *files, Finder *finder, const char *name)
{
    Slot *slot = table_put(&files->files, (const void *)&name, sizeof name);
    if (!slot->value) {
        ProfiledFile *file = slot->value = NEW(files->scope, ProfiledFile, 1);
        file->name = name;
        file->is_header = string_equal(name, UNKNOWN_FILE) ||
                          finder_is_header(finder, &files->rules.of[RULE_LIBRARY], name);
    }
    return slot->value;
}

/* Whether the group has lines outside the libraries' headers. If it is the program's, so are their
 * files. */
static bool note_group(Sources *files, Finder *finder, const Group *group, bool is_own)
{
    bool has_lines = false;
    for (size_t i = 0; i < group->member_count; i++) {
        for (size_t j = 0; j < group->members[i]->row_count; j++) {
            const FunctionRow *row = &group->members[i]->rows[j];
            ProfiledFile *file =
                row->lines && *row->lines ? file_named(files, finder, row->file) : NULL;
            if (file && !file->is_header) {
                has_lines = true;
                file->is_own |= is_own;
            }
        }
    }
    return has_lines;
}

static void find_own_files(Sources *files)
{
    const Pairing *pairing = files->pairing;
    Scope *scratch = scope_child(files->scope);
    Finder *finder = finder_new(scratch, files->rules.set, (Functions){0});
    const Group *groups = pairing->groups.items;
    bool *has_lines = NEW(scratch, bool, pairing->groups.count);
    for (size_t i = 0; i < pairing->groups.count; i++)
        has_lines[i] = note_group(files, finder, &groups[i], false);
    Role *roles = NEW(scratch, Role, pairing->groups.count);
    roles_mark_libraries(scratch, files->builds, pairing, &files->rules, has_lines, roles);
    for (size_t i = 0; i < pairing->groups.count; i++)
        if (has_lines[i] && roles[i].kind == ROLE_OWN)
            files->has_own_lines |= note_group(files, finder, &groups[i], true);
    scope_free(scratch);
}

static void find_checkout(Sources *files, const Build *candidate, const char *folder)
{
    Strings names = {0};
    for (size_t i = 0; i < candidate->functions.count; i++) {
        const Function *function = &candidate->functions.items[i];
        for (size_t j = 0; j < function->row_count; j++) {
            const FunctionRow *row = &function->rows[j];
            ProfiledFile *file = row->lines ? own_file(files, row->file) : NULL;
            if (!file)
                continue;
            if (!file->costs.count)
                VEC_PUSH(files->scope, names, row->file);
            VEC_PUSH(files->scope, file->costs, row->lines);
        }
    }
    files->checkout = checkout_find(files->scope, folder, &names);
}

Sources *sources_new(Scope *scope, const Builds *builds, const Pairing *pairing,
                     const ActiveRules *rules, SourceInputs inputs)
{
    Sources *files = NEW(scope, Sources, 1);
    *files = (Sources){scope, builds, pairing, *rules, .files.scope = scope, .ran.scope = scope};
    find_own_files(files);
    if (inputs.folder)
        find_checkout(files, &builds->sides[CANDIDATE], inputs.folder);
    if (inputs.runs)
        frames_load(files, inputs.runs);
    if (inputs.patch) {
        patch_apply(files, inputs.patch, inputs.trusts_patch);
        edits_find(files);
    }
    return files;
}

const char *sources_warning(const Sources *files)
{
    if (!files->has_own_lines)
        return "the input has no line numbers for the program's own code; rebuild it with -g, or "
               "with debug = true in its Cargo profile, do not strip it, and give raw profiles";
    return files->checkout.folder && !files->checkout.build_root
               ? "the --source folder does not hold the files that the candidate was built from"
               : NULL;
}

const char *sources_path(Sources *files, const char *file)
{
    ProfiledFile *own = files->checkout.folder ? own_file(files, file) : NULL;
    if (!own)
        return NULL;
    if (!own->is_located)
        own->path = checkout_locate(files->scope, &files->checkout, file);
    own->is_located = true;
    return own->path;
}

static void close_file(void *file)
{
    (void)fclose(file);
}

/* Sources come in any encoding, and base/source.h takes only UTF-8. Returns 0, or an errno. */
static int read_whole(Scope *scope, const char *path, Text *text)
{
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOMEM)
        scope_need(scope, NULL);
    if (!file)
        return errno;
    scope_defer(scope, close_file, file);
    char block[BUFSIZ];
    while (!feof(file) && text->length <= LARGEST_SOURCE) {
        size_t length = fread(block, 1, sizeof block, file);
        if (ferror(file))
            return errno;
        text_add_bytes(text, block, length);
    }
    return text->length > LARGEST_SOURCE ? EFBIG : 0;
}

static void read_lines(const Sources *files, ProfiledFile *file)
{
    Scope *scratch = scope_child(files->scope);
    Text text = {.scope = files->scope};
    int error = read_whole(
        scratch, string_format(scratch, "%s%s", files->checkout.folder, file->path), &text);
    scope_free(scratch);
    if (error || strlen(text_string(&text)) != text.length) {
        file->remark = string_format(files->scope, "the file cannot be read: %s",
                                     error ? strerror(error) : "it is not text");
        return;
    }
    char *rest = text.data;
    if (rest && string_starts(rest, "\xef\xbb\xbf"))
        rest += 3;
    while (rest && *rest)
        VEC_PUSH(files->scope, file->lines, string_trim(strsep(&rest, "\n")));
}

bool text_is_inert(const char *text)
{
    const char *end = string_starts(text, "/*") ? strstr(text + 2, "*/") : text;
    return !*text || string_starts(text, "//") || !end || (end != text && !end[2]);
}

bool text_is_brace(const char *text)
{
    return text_is_inert(text + strspn(text, "{}()[];, \t"));
}

static bool is_misfit(const ProfiledFile *file, int64_t line)
{
    return line > (int64_t)file->lines.count || text_is_inert(file->lines.items[line - 1]);
}

/* A profile has no checksum of its source, but in a file that was edited since, the lines that ran
 * have slid onto others that cannot. */
static bool is_edited(Scope *scope, const ProfiledFile *file)
{
    Scope *scratch = scope_child(scope);
    size_t count = 0;
    size_t misfits = 0;
    for (size_t i = 0; i < file->costs.count; i++) {
        LineCosts lines = lines_unpack(scratch, file->costs.items[i]);
        count += lines.count;
        for (size_t j = 0; j < lines.count; j++)
            misfits += is_misfit(file, lines.items[j].line);
    }
    scope_free(scratch);
    return misfits * LINES_FOR_EACH_MISFIT > count;
}

static const char *quote(Scope *keep, const char *line)
{
    Scope *scratch = scope_child(keep);
    char *text = string_slice(scratch, line, strlen(line));
    for (char *at = text; (at = strchr(at, '\t'));)
        *at = ' ';
    const char *kept =
        string_copy(keep, unicode_fit(scratch, unicode_printable(scratch, text), WIDEST_QUOTE));
    scope_free(scratch);
    return kept;
}

#define EDITED_REMARK "the file is not the one that was profiled"

bool file_load(Sources *files, ProfiledFile *file)
{
    if (!file->is_read && sources_path(files, file->name)) {
        read_lines(files, file);
        if (!file->remark && is_edited(files->scope, file))
            file->remark = EDITED_REMARK;
    }
    file->is_read = true;
    return file->lines.count > 0;
}

const char *sources_text(Sources *files, const char *name, Side side, int64_t line)
{
    LineFate fate = sources_fate(files, name, side, line);
    if (fate.text)
        return fate.text;
    if (side == BASE)
        return fate.twin ? sources_text(files, fate.twin_file, CANDIDATE, fate.twin) : NULL;
    ProfiledFile *file = own_file(files, name);
    return file && file_load(files, file) && !file->remark && !is_misfit(file, line)
               ? file->lines.items[line - 1]
               : NULL;
}

bool sources_is_brace(Sources *files, const char *file, Side side, int64_t line)
{
    const char *text = sources_text(files, file, side, line);
    return text && text_is_brace(text);
}

static const char *why_no_text(Scope *keep, const Sources *files, const ProfiledFile *file)
{
    if (file->path)
        return file->remark ? string_copy(keep, file->remark) : EDITED_REMARK;
    return files->checkout.is_ambiguous ? "the checkout fits more than one of the profile's folders"
                                        : "the file is not in the checkout";
}

void sources_describe(Scope *keep, Sources *files, const char *base_file, ChangedLine *line)
{
    const ProfiledFile *file = own_file(files, line->file);
    const char *path = sources_path(files, line->file);
    const char *text = line->line ? sources_text(files, line->file, CANDIDATE, line->line)
                                  : sources_text(files, base_file, BASE, line->base_line);
    line->file = path ? path : line->file;
    line->is_own = files->checkout.folder ? path != NULL : file != NULL;
    if (text)
        line->text = quote(keep, text);
    else if (file && files->checkout.folder && line->line)
        line->remark = why_no_text(keep, files, file);
}
