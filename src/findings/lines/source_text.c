#include "findings/lines/source_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "findings/lines/source_root.h"
#include "model/lines.h"

enum {
    LARGEST_SOURCE = 64 << 20,
    WIDEST_QUOTE = 200,
    /* Compilers put a little cost on the wrong line, so a few such lines prove no change. */
    LINES_FOR_EACH_MISFIT = 50,
};

typedef struct {
    VEC(const FunctionRow *) rows; /* The candidate's. */
    bool is_located, is_read;
    const char *path;
    const char *remark; /* NULL if its lines can be quoted. */
    Strings lines;      /* Trimmed. */
} QuotedFile;

struct SourceTexts {
    Scope *scope;
    const LibraryFiles *libraries;
    Table files; /* By the address of the profile's name. */
    Checkout checkout;
};

static QuotedFile *file_named(SourceTexts *texts, const char *name)
{
    Slot *slot = table_put(&texts->files, (const void *)&name, sizeof name);
    if (!slot->value)
        slot->value = NEW(texts->scope, QuotedFile, 1);
    return slot->value;
}

SourceTexts *source_texts_new(Scope *scope, const LibraryFiles *libraries, const char *folder)
{
    SourceTexts *texts = NEW(scope, SourceTexts, 1);
    *texts = (SourceTexts){scope, libraries, .files.scope = scope};
    Strings names = {0};
    const Build *build = &libraries->ledger->builds->sides[CANDIDATE];
    for (size_t i = 0; i < build->functions.count; i++) {
        const Function *function = &build->functions.items[i];
        for (size_t j = 0; j < function->row_count; j++) {
            const FunctionRow *row = &function->rows[j];
            if (!row->lines || file_is_library(libraries, row->file))
                continue;
            QuotedFile *file = file_named(texts, row->file);
            if (!file->rows.count)
                VEC_PUSH(scope, names, row->file);
            VEC_PUSH(scope, file->rows, row);
        }
    }
    texts->checkout = checkout_find(scope, folder, &names);
    return texts;
}

bool source_texts_are_lost(const SourceTexts *texts)
{
    return !texts->checkout.build_root;
}

const char *source_texts_path(SourceTexts *texts, const char *file)
{
    QuotedFile *source = file_named(texts, file);
    if (!source->is_located && !file_is_library(texts->libraries, file))
        source->path = checkout_locate(texts->scope, &texts->checkout, file);
    source->is_located = true;
    return source->path;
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
        scope_fail(scope, OUT_OF_MEMORY);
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

static void read_lines(SourceTexts *texts, QuotedFile *file)
{
    Scope *scratch = scope_child(texts->scope);
    Text text = {.scope = texts->scope};
    int error = read_whole(
        scratch, string_format(scratch, "%s%s", texts->checkout.folder, file->path), &text);
    scope_free(scratch);
    if (error || strlen(text_string(&text)) != text.length) {
        file->remark = string_format(texts->scope, "the file cannot be read: %s",
                                     error ? strerror(error) : "it is not text");
        return;
    }
    char *rest = text.data;
    if (rest && string_starts(rest, "\xef\xbb\xbf"))
        rest += 3;
    while (rest && *rest)
        VEC_PUSH(texts->scope, file->lines, string_trim(strsep(&rest, "\n")));
}

/* Whether no instruction can have come from the line: it is missing, blank or only a comment. */
static bool is_misfit(const QuotedFile *file, int64_t line)
{
    if (line > (int64_t)file->lines.count)
        return true;
    const char *text = file->lines.items[line - 1];
    const char *end = string_starts(text, "/*") ? strstr(text + 2, "*/") : text;
    return !*text || string_starts(text, "//") || !end || (end != text && !end[2]);
}

/* A profile has no checksum of its source, but in a file that was edited since, the lines that ran
 * have slid onto others that cannot. */
static bool is_edited(Scope *scope, const QuotedFile *file)
{
    Scope *scratch = scope_child(scope);
    size_t count = 0;
    size_t misfits = 0;
    for (size_t i = 0; i < file->rows.count; i++) {
        LineCosts lines = lines_of(scratch, file->rows.items[i]);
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

void source_texts_quote(Scope *keep, SourceTexts *texts, const char *file, ChangedLine *line)
{
    if (!line->line || file_is_library(texts->libraries, file))
        return;
    if (!source_texts_path(texts, file)) {
        line->remark = texts->checkout.is_ambiguous
                           ? "the checkout fits more than one of the profile's folders"
                           : "the file is not in the checkout";
        return;
    }
    QuotedFile *source = file_named(texts, file);
    if (!source->is_read) {
        read_lines(texts, source);
        if (!source->remark && is_edited(texts->scope, source))
            source->remark = EDITED_REMARK;
        source->is_read = true;
    }
    if (source->remark || is_misfit(source, line->line))
        line->remark = source->remark ? string_copy(keep, source->remark) : EDITED_REMARK;
    else
        line->text = quote(keep, source->lines.items[line->line - 1]);
}
