#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/count.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/unicode.h"

enum { START_BYTES = 4096, READ_BYTES = 65536, RATIO_CHECKED_FROM = 1 << 25 };

#define EXCERPT_MARK "#bytes="
#define COPY_MARK "#copy="

static void file_close(void *file)
{
    gzclose(file);
}

const char *source_excerpt_path(Scope *scope, const char *path, const Excerpt *excerpts,
                                size_t count)
{
    Text text = {.scope = scope};
    text_add(&text, path);
    for (size_t i = 0; i < count; i++)
        text_addf(&text, "%s%lld-%lld@%zu", i ? "," : EXCERPT_MARK, (long long)excerpts[i].start,
                  (long long)excerpts[i].end, excerpts[i].line);
    return text_string(&text);
}

/* Reads a number that follows the mark, and moves past both. */
static bool take_number(const char **at, char mark, int64_t *number)
{
    size_t length = **at == mark ? strspn(*at + 1, "0123456789") : 0;
    if (!length || !count_parse(*at + 1, length, number))
        return false;
    *at += 1 + length;
    return true;
}

bool source_is_excerpt(const char *path)
{
    const char *mark = strrchr(path, '#');
    return mark && string_starts(mark, EXCERPT_MARK);
}

/* Returns the file's own path. */
static const char *take_excerpts(Scope *scope, const char *path, Excerpts *excerpts)
{
    if (!source_is_excerpt(path))
        return path;
    const char *mark = strrchr(path, '#');
    Excerpts found = {0};
    for (const char *at = strchr(mark, '='); *at;) {
        int64_t start, end, line;
        if (!take_number(&at, found.count ? ',' : '=', &start) || !take_number(&at, '-', &end) ||
            !take_number(&at, '@', &line) || end <= start || !line)
            return path;
        VEC_PUSH(scope, found, (Excerpt){start, end, (size_t)line});
    }
    *excerpts = found;
    return string_slice(scope, path, (size_t)(mark - path));
}

/* Where the path is that of a pipe's copy, the mark at its end; else NULL. */
static const char *copy_mark(const char *path)
{
    const char *mark = strrchr(path, '#');
    return mark && string_starts(mark, COPY_MARK) ? mark : NULL;
}

const char *source_label(Scope *scope, const char *path)
{
    const char *mark = copy_mark(path);
    path = mark ? string_slice(scope, path, (size_t)(mark - path)) : path;
    return string_equal(path, "-") ? "standard input" : path;
}

const char *source_file(Scope *scope, const char *path)
{
    path = take_excerpts(scope, path, &(Excerpts){0});
    const char *mark = copy_mark(path);
    return mark ? string_format(scope, "/proc/self/fd/%s", mark + strlen(COPY_MARK)) : path;
}

static void descriptor_close(void *descriptor)
{
    if (*(int *)descriptor >= 0)
        close(*(int *)descriptor);
}

static int descriptor_keep(Scope *scope, int *holder, int descriptor, const char *label)
{
    *holder = descriptor;
    if (descriptor < 0)
        scope_fail_at(scope, label, 0, "cannot open: %s", strerror(errno));
    scope_defer(scope, descriptor_close, holder);
    return descriptor;
}

const char *source_copy_pipe(Scope *scope, const char *path)
{
    bool is_stdin = string_equal(path, "-");
    struct stat status;
    if (!is_stdin && (stat(path, &status) != 0 || !S_ISFIFO(status.st_mode)))
        return path;
    const char *label = source_label(scope, path);
    int *held = NEW(scope, int, 2);
    char *buffer = RESERVE(scope, char, READ_BYTES);
    int from = is_stdin ? STDIN_FILENO
                        : descriptor_keep(scope, held, open(path, O_RDONLY | O_CLOEXEC), label);
    int copy = descriptor_keep(scope, held + 1, memfd_create("pipe", MFD_CLOEXEC), label);
    int64_t size = 0;
    for (ssize_t got; (got = read(from, buffer, READ_BYTES));) {
        if (got < 0 || write(copy, buffer, (size_t)got) != got)
            scope_fail_at(scope, label, 0, "cannot read: %s", strerror(errno));
        if ((size += got) > LIMIT_UNPACKED_BYTES)
            scope_fail_at(scope, label, 0, "the input passes the limit of %s unpacked bytes",
                          COUNT(LIMIT_UNPACKED_BYTES));
    }
    return string_format(scope, "%s" COPY_MARK "%d", path, copy);
}

Source *source_open(Scope *scope, const char *path)
{
    Source *source = NEW(scope, Source, 1);
    bool is_stdin = string_equal(path, "-");
    source->scope = scope;
    source->path = source_label(scope, take_excerpts(scope, path, &source->excerpts));
    path = source_file(scope, path);
    errno = 0;
    source->file = is_stdin ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!errno || errno == ENOMEM)
        scope_need(scope, source->file);
    if (!source->file)
        source_fail(source, "cannot open: %s", strerror(errno));
    scope_defer(scope, file_close, source->file);
    return source;
}

Source *source_from_memory(Scope *scope, const char *label, const char *bytes, size_t length)
{
    Source *source = NEW(scope, Source, 1);
    char *buffer = memcpy(NEW(scope, char, length + 2), bytes, length);
    *source = (Source){scope, label, .buffer = buffer, .filled = length, .at_end = true};
    return source;
}

static void check_size(Source *source)
{
    if (source->holds_results || source->checks_lines_itself)
        return; /* A history is as long as it is. */
    if (source->unpacked > LIMIT_UNPACKED_BYTES)
        source_fail(source, "the input passes the limit of %s unpacked bytes",
                    COUNT(LIMIT_UNPACKED_BYTES));
    z_off_t packed = source->unpacked > RATIO_CHECKED_FROM ? gzoffset(source->file) : -1;
    if (packed > 0 && source->unpacked / packed > LIMIT_PACKING_RATIO)
        source_fail(source,
                    "the unpacked size passes the limit of %d times the gzip's; if this is a "
                    "profile, unpack it first",
                    LIMIT_PACKING_RATIO);
}

/* Moves on to the next excerpt if need be, and says how much of it to read. An excerpt ends with a
 * whole line, so all lines before the next one have been taken by now. */
static size_t excerpt_take(Source *source, size_t wanted)
{
    if (!source->excerpt_left) {
        const Excerpt *excerpt = VEC_AT(source->excerpts, source->excerpts_begun);
        source->excerpts_begun++;
        if (gzseek(source->file, excerpt->start, SEEK_SET) < 0)
            source_fail(source, "cannot read an excerpt of what is not a regular file");
        source->excerpt_left = excerpt->end - excerpt->start;
        source->line = excerpt->line - 1;
    }
    int64_t taken = count_min((int64_t)wanted, source->excerpt_left);
    source->excerpt_left -= taken;
    return (size_t)taken;
}

static void read_more(Source *source)
{
    size_t wanted = READ_BYTES;
    if (source->may_need_only_start && !source->buffer) {
        wanted = START_BYTES;
        gzbuffer(source->file, START_BYTES / 2); /* zlib unpacks twice this much ahead. */
    }
    if (source->excerpts.count)
        wanted = excerpt_take(source, wanted);
    /* Two bytes are kept for a last line's missing newline and a terminator. With room to spare
     * for an unfinished line, the buffer seldom has to grow again. */
    if (source->filled + wanted + 2 > source->capacity)
        source->buffer = scope_grow(source->scope, source->buffer, &source->capacity,
                                    source->filled + wanted + START_BYTES, 1);
    int got = gzread(source->file, source->buffer + source->filled, (unsigned)wanted);
    int cause = errno;
    int code = Z_OK;
    gzerror(source->file, &code);
    if (code == Z_ERRNO)
        source_fail(source, "cannot read: %s", strerror(cause));
    if (code == Z_MEM_ERROR)
        scope_need(source->scope, NULL);
    if (code == Z_BUF_ERROR)
        source_fail(source, "the gzip data is cut short; fetch or write the file again");
    if (code != Z_OK || got < 0)
        source_fail(source, "the gzip data is damaged; fetch or write the file again");
    source->filled += (size_t)got;
    source->unpacked += got;
    source->at_end = (size_t)got < wanted || (source->excerpts.count && !source->excerpt_left &&
                                              source->excerpts_begun == source->excerpts.count);
    check_size(source);
}

void source_check_text(const Source *source, const char *bytes, size_t length)
{
    if (!unicode_is_valid(source->scope, bytes, length))
        source_fail(source, "these bytes are not UTF-8 text; save the file as UTF-8");
}

/* Refuses a NUL anywhere in the buffer, and anything but UTF-8 in its whole lines. */
static void check_text(Source *source, size_t whole)
{
    char *nul = memchr(source->buffer, '\0', source->filled);
    if (source->checks_lines_itself) {
        /* As a byte that is never UTF-8, a NUL spoils its own line and no other. */
        for (; nul; nul = memchr(nul, '\0', source->filled - (size_t)(nul - source->buffer)))
            *nul = '\xff';
        return;
    }
    if (!nul &&
        (source->checks_what_it_uses || unicode_is_valid(source->scope, source->buffer, whole)))
        return;
    const char *end = source->buffer + source->filled;
    for (const char *line = source->buffer, *stop; line < end; line = stop + 1) {
        stop = memchr(line, '\n', (size_t)(end - line));
        stop = stop ? stop : end;
        source->line++;
        if (!nul)
            source_check_text(source, line, (size_t)(stop - line));
        else if (nul < stop && string_starts(line, "\177ELF"))
            source_fail(source, "this is a program, not a profile; 'symsift record' profiles one");
        else if (nul < stop)
            source_fail(source, "a NUL byte: this is neither UTF-8 text nor gzip; if it is UTF-16 "
                                "or packed another way, convert it first");
    }
}

static void check_first_line(Source *source)
{
    if (!source->holds_results && source->filled > LIMIT_LINE_BYTES &&
        !memchr(source->buffer, '\n', LIMIT_LINE_BYTES + 1)) {
        source->line++;
        source_fail(source, "the line passes the length limit of %s bytes",
                    COUNT(LIMIT_LINE_BYTES));
    }
}

bool source_fill(Source *source)
{
    if (source->next != source->end)
        return true;
    bool is_first = !source->end;
    if (!is_first) {
        source->buffer_offset += source->end - source->buffer;
        source->filled -= (size_t)(source->end - source->buffer);
        memmove(source->buffer, source->end, source->filled);
    }
    const char *last = NULL;
    while (!last && !source->at_end) {
        size_t before = source->filled;
        read_more(source);
        last = memrchr(source->buffer + before, '\n', source->filled - before);
        if (!last && !source->checks_lines_itself &&
            memchr(source->buffer + before, '\0', source->filled - before))
            check_text(source, 0);
        check_first_line(source);
    }
    if (source->at_end && source->filled && source->buffer[source->filled - 1] != '\n')
        source->buffer[source->filled++] = '\n';
    size_t whole = source->at_end ? source->filled : (size_t)(last + 1 - source->buffer);
    check_text(source, whole);
    source->buffer[source->filled] = '\0';
    source->next = source->buffer;
    source->end = source->buffer + whole;
    if (is_first && string_starts(source->next, "\xef\xbb\xbf"))
        source->next += 3;
    return source->next != source->end;
}

char *source_line(Source *source)
{
    if (!source_fill(source))
        return NULL;
    char *line = source->next;
    char *stop = strchr(line, '\n');
    source->next = stop + 1;
    source->line++;
    while (stop > line && stop[-1] == '\r')
        stop--;
    *stop = '\0';
    return line;
}

int64_t source_offset(const Source *source)
{
    return source->next ? source->buffer_offset + (source->next - source->buffer) : 0;
}

bool source_equal(Source *a, Source *b)
{
    a->checks_what_it_uses = b->checks_what_it_uses = true;
    for (;;) {
        const char *line = source_line(a);
        const char *other = source_line(b);
        if (!line || !other || !string_equal(line, other))
            return !line && !other;
    }
}

void source_check_endings(const Source *source, const char *line)
{
    if (strchr(line, '\r'))
        source_fail(
            source,
            "a carriage return inside the line; save the file with LF or CRLF line endings");
}
