#include "base/source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/count.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/unicode.h"

/* The first read is small, since a folder's files are first opened only to see what they are. */
enum { FIRST_READ_BYTES = 16384, READ_BYTES = 65536, RATIO_CHECKED_FROM = 1 << 25 };

static void file_close(void *file)
{
    gzclose(file);
}

Source *source_open(Scope *scope, const char *path)
{
    Source *source = NEW(scope, Source, 1);
    bool is_stdin = string_equal(path, "-");
    *source = (Source){.scope = scope, .path = is_stdin ? "standard input" : path};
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

static void read_more(Source *source)
{
    size_t wanted = source->unpacked ? READ_BYTES : FIRST_READ_BYTES;
    /* Two bytes are kept for a last line's missing newline and a terminator. */
    if (source->filled + wanted + 2 > source->capacity)
        source->buffer = scope_grow(source->scope, source->buffer, &source->capacity,
                                    source->filled + wanted + 2, 1);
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
    source->at_end = (size_t)got < wanted;
    check_size(source);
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
    if (!nul && unicode_is_valid(source->scope, source->buffer, whole))
        return;
    const char *end = source->buffer + source->filled;
    for (const char *line = source->buffer, *stop;; line = stop + 1) {
        stop = memchr(line, '\n', (size_t)(end - line));
        source->line++;
        if (nul && (!stop || nul < stop))
            source_fail(source, "a NUL byte: this is neither UTF-8 text nor gzip; if it is UTF-16 "
                                "or packed another way, convert it first");
        if (!stop || (!nul && !unicode_is_valid(source->scope, line, (size_t)(stop - line))))
            source_fail(source, "these bytes are not UTF-8 text; save the file as UTF-8");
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
    char *stop = rawmemchr(line, '\n');
    source->next = stop + 1;
    source->line++;
    while (stop > line && stop[-1] == '\r')
        stop--;
    *stop = '\0';
    return line;
}

void source_check_endings(const Source *source, const char *line)
{
    if (strchr(line, '\r'))
        source_fail(
            source,
            "a carriage return inside the line; save the file with LF or CRLF line endings");
}
