#include "read/patch.h"

#include <stdlib.h>

#include "base/table.h"

typedef struct {
    Scope *scope;
    Source *source;
    Patch *patch;
    Table seen[SIDES];          /* The paths so far. */
    const char *old_name;       /* From the line before, if that was a "---". */
    const char *renamed[SIDES]; /* From git's header, until the file is added. */
    bool is_copy;               /* What git's header names is a copy, so the old file stays. */
    bool has_git_header;        /* Anywhere. A change of mode has nothing else. */
    bool takes_hunks;           /* The last line was a "+++", or a hunk's. */
    int64_t next[SIDES];        /* The first line that no hunk of the file has reached. */
} PatchReader;

/* Git and diff put a name in quotes, with C's escapes, if it has unusual bytes. */
static const char *unquote(const PatchReader *reader, const char *at)
{
    static const char letters[] = "abtnvfr"; /* They stand for the bytes from '\a' on. */
    Text name = {.scope = reader->scope};
    for (at++; *at != '"'; at++) {
        if (!*at || (*at == '\\' && !at[1]))
            source_fail(reader->source, "the file's name has no closing quote");
        char byte = *at;
        if (byte == '\\' && strspn(at + 1, "01234567") >= 3) {
            byte = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 3;
        } else if (byte == '\\') {
            const char *letter = strchr(letters, *++at);
            byte = (char)(letter ? '\a' + (letter - letters) : *at);
        }
        text_add_bytes(&name, &byte, 1);
    }
    return text_string(&name);
}

/* A tab parts the name from its date. */
static const char *name_read(const PatchReader *reader, const char *text)
{
    return *text == '"' ? unquote(reader, text)
                        : string_trim(string_slice(reader->scope, text, strcspn(text, "\t")));
}

/* Git's prefixes are a/ and b/, or other letters under diff.mnemonicPrefix. */
static const char *without_prefix(const char *name)
{
    if (string_equal(name, "/dev/null"))
        return NULL;
    return *name && strchr("abciwo", *name) && name[1] == '/' ? name + 2 : name;
}

/* Whatever differs at the start of two names stands for the side, as old/ and new/ do. */
static void paths_of(const char *old_name, const char *new_name, const char *paths[SIDES])
{
    size_t length = path_common_end(old_name, new_name);
    const char *common = new_name + strlen(new_name) - length;
    bool is_shared = length && without_prefix(old_name) && without_prefix(new_name);
    paths[BASE] = is_shared ? common : without_prefix(old_name);
    paths[CANDIDATE] = is_shared ? common : without_prefix(new_name);
}

static void add_file(PatchReader *reader, const char *const paths[SIDES])
{
    PatchFile file = {{reader->is_copy ? NULL : paths[BASE], paths[CANDIDATE]},
                      .header_line = reader->source->line};
    for (Side side = BASE; side < SIDES; side++) {
        if (file.path[side] && table_put_string(&reader->seen[side], file.path[side])->number++)
            source_fail(reader->source,
                        "'%.200s' is changed a second time; give one diff from the base to the "
                        "candidate, and not a series of commits",
                        file.path[side]);
        reader->renamed[side] = NULL;
        reader->next[side] = 1;
    }
    reader->is_copy = false;
    VEC_PUSH(reader->scope, reader->patch->files, file);
}

/* A file that is only renamed has no "---" and "+++" lines. */
static void finish_git_header(PatchReader *reader)
{
    if (reader->renamed[BASE] && reader->renamed[CANDIDATE])
        add_file(reader, reader->renamed);
    reader->renamed[BASE] = reader->renamed[CANDIDATE] = NULL;
    reader->is_copy = false;
}

static void begin_file(PatchReader *reader, const char *old_name, const char *new_name)
{
    const char *paths[SIDES] = {reader->renamed[BASE], reader->renamed[CANDIDATE]};
    if (!paths[BASE] || !paths[CANDIDATE])
        paths_of(old_name, new_name, paths);
    add_file(reader, paths);
}

static bool take_count(const char **at, const char *mark, int64_t *count)
{
    if (!string_starts(*at, mark))
        return false;
    const char *digits = *at + strlen(mark);
    size_t length = strspn(digits, "0123456789");
    *at = digits + length;
    return length && count_parse(digits, length, count) && *count <= UINT32_MAX;
}

/* "@@ -12,5 +12,7 @@". A range of no lines gives the line before it. */
static PatchChange hunk_range(const PatchReader *reader, const char *at)
{
    static const char *const marks[] = {"@@ -", " +"};
    PatchChange range;
    for (Side side = BASE; side < SIDES; side++) {
        int64_t count = 1;
        if (!take_count(&at, marks[side], &range.start[side]) ||
            (*at == ',' && !take_count(&at, ",", &count)) ||
            (side == CANDIDATE && !string_starts(at, " @@")))
            source_fail(reader->source, "cannot read the hunk's line numbers");
        range.start[side] += !count;
        range.end[side] = range.start[side] + count;
    }
    int64_t gap = range.start[BASE] - reader->next[BASE];
    if (gap < 0 || gap != range.start[CANDIDATE] - reader->next[CANDIDATE])
        source_fail(reader->source, "the hunk's line numbers do not follow from the hunks before "
                                    "it; give the diff whole, and as it was written");
    return range;
}

static void add_change(PatchReader *reader, PatchFile *file, Side side)
{
    const int64_t *next = reader->next;
    PatchChange *last = file->changes.count ? VEC_AT(file->changes, file->changes.count - 1) : NULL;
    if (!last || last->end[BASE] != next[BASE] || last->end[CANDIDATE] != next[CANDIDATE])
        VEC_PUSH(reader->scope, file->changes,
                 (PatchChange){{next[BASE], next[CANDIDATE]}, {next[BASE], next[CANDIDATE]}});
    VEC_AT(file->changes, file->changes.count - 1)->end[side]++;
}

static void refuse_colour(const PatchReader *reader, const char *line)
{
    if (*line == '\033')
        source_fail(reader->source, "the diff is in colour; write it with --no-color");
}

/* An editor or a mailer may have taken the space off an empty line of context. */
static void add_line(PatchReader *reader, PatchFile *file, const PatchChange *range, char *line)
{
    refuse_colour(reader, line);
    int mark = *line ? (unsigned char)*line++ : ' ';
    if (mark != ' ' && mark != '-' && mark != '+')
        source_fail(reader->source, "the hunk has fewer lines than its '@@' line says");
    if (mark != ' ')
        add_change(reader, file, mark == '-' ? BASE : CANDIDATE);
    if (string_starts(line, "\xef\xbb\xbf"))
        line += 3;
    const char *text = string_copy(reader->scope, string_trim(line));
    for (Side side = BASE; side < SIDES; side++) {
        if (mark == (side == BASE ? '+' : '-'))
            continue;
        if (reader->next[side] == range->end[side])
            source_fail(reader->source, "the hunk's lines do not agree with its '@@' line");
        VEC_PUSH(reader->scope, file->lines[side], (PatchLine){reader->next[side]++, text});
    }
}

static void read_hunk(PatchReader *reader, const char *header)
{
    if (!reader->takes_hunks)
        source_fail(reader->source, "this hunk follows no '---' and '+++' lines and no whole hunk");
    PatchFile *file = VEC_AT(reader->patch->files, reader->patch->files.count - 1);
    PatchChange range = hunk_range(reader, header);
    memcpy(reader->next, range.start, sizeof reader->next);
    while (memcmp(reader->next, range.end, sizeof reader->next) != 0) {
        char *line = source_line(reader->source);
        if (!line)
            source_fail(reader->source, "the diff is cut short, in the middle of a hunk");
        if (*line != '\\') /* "\ No newline at end of file" */
            add_line(reader, file, &range, line);
    }
}

static void read_git_header(PatchReader *reader, const char *line)
{
    static const char *const keys[] = {"rename from ", "rename to ", "copy from ", "copy to "};
    if (string_starts(line, "diff --git ")) {
        source_check_endings(reader->source, line);
        finish_git_header(reader);
        reader->has_git_header = true;
    }
    for (size_t i = 0; reader->has_git_header && i < LENGTH_OF(keys); i++) {
        if (string_starts(line, keys[i])) {
            reader->renamed[i % SIDES] = name_read(reader, line + strlen(keys[i]));
            reader->is_copy = i >= SIDES;
        }
    }
}

/* After a hunk, "---" starts the next file, and "-- " the signature of a mail. */
static bool continues_hunk(const char *line)
{
    return *line == '+' || (*line == '-' && line[1] != '-');
}

static void read_line(PatchReader *reader, const char *line)
{
    const char *old_name = reader->old_name;
    reader->old_name = NULL;
    if (string_starts(line, "@@@"))
        source_fail(reader->source,
                    "this is a merge's combined diff; give 'git diff BASE CANDIDATE'");
    refuse_colour(reader, line);
    if (old_name && string_starts(line, "+++ ")) {
        begin_file(reader, name_read(reader, old_name), name_read(reader, line + strlen("+++ ")));
        reader->takes_hunks = true;
    } else if (string_starts(line, "@@ -")) {
        read_hunk(reader, line);
    } else if (reader->takes_hunks && continues_hunk(line)) {
        source_fail(reader->source, "the hunk has more lines than its '@@' line says");
    } else if (*line && *line != '\\') {
        reader->takes_hunks = false;
        if (string_starts(line, "--- "))
            reader->old_name = string_copy(reader->scope, line + strlen("--- "));
        read_git_header(reader, line);
    }
}

const Patch *patch_read(Scope *scope, Source *source)
{
    /* Source files come in any encoding, and with lines of any length. */
    source->checks_lines_itself = source->holds_results = true;
    Patch *patch = NEW(scope, Patch, 1);
    patch->path = string_copy(scope, source->path);
    Table seen = {.scope = source->scope};
    PatchReader reader = {scope, source, patch, .seen = {seen, seen}};
    bool is_empty = true;
    for (const char *line; (line = source_line(source));) {
        is_empty &= !*line;
        read_line(&reader, line);
    }
    finish_git_header(&reader);
    if (!is_empty && !patch->files.count && !reader.has_git_header)
        scope_fail_at(
            scope, patch->path, 0,
            "this is not a unified diff in UTF-8; write one with 'git diff' or 'diff -u'");
    return patch;
}

static int line_search(const void *line, const void *item)
{
    return ORDER(*(const int64_t *)line, ((const PatchLine *)item)->line);
}

const char *patch_text(const PatchFile *file, Side side, int64_t line)
{
    size_t count = file->lines[side].count;
    const PatchLine *found =
        count ? bsearch(&line, file->lines[side].items, count, sizeof *found, line_search) : NULL;
    return found ? found->text : NULL;
}

/* The last that starts at or before the line, or NULL. */
static const PatchChange *change_before(const PatchFile *file, Side side, int64_t line)
{
    size_t low = 0;
    for (size_t high = file->changes.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (file->changes.items[middle].start[side] <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &file->changes.items[low - 1] : NULL;
}

const PatchChange *patch_change(const PatchFile *file, Side side, int64_t line)
{
    const PatchChange *change = change_before(file, side, line);
    return change && line < change->end[side] ? change : NULL;
}

int64_t patch_twin(const PatchFile *file, Side side, int64_t line)
{
    const PatchChange *change = change_before(file, side, line);
    if (!change)
        return line;
    return line < change->end[side] ? 0 : line - change->end[side] + change->end[side_other(side)];
}
