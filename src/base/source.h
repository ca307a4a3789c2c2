/* Whole lines of text from a file, an excerpt of one, standard input or memory, plain or gzip.
 * A source refuses what is not text, is cut short or passes a limit. Its scope closes it. */
#ifndef SYMSIFT_BASE_SOURCE_H
#define SYMSIFT_BASE_SOURCE_H

#include <stdint.h>

#include "base/scope.h"

/* Whole lines of a file, by their unpacked bytes. */
typedef struct {
    int64_t start, end;
    size_t line; /* The number of the first. */
} Excerpt;

typedef VEC(Excerpt) Excerpts;

typedef struct {
    Scope *scope;
    const char *path; /* As messages show it. */
    size_t line;      /* The number of the line last taken. */
    /* The lines not yet taken, each ended by '\n'. A reader may take them itself, by moving `next`
     * and counting `line`, and may write over them. */
    char *next;
    char *end;

    struct gzFile_s *file;
    char *buffer;
    size_t capacity;
    size_t filled;
    int64_t unpacked;
    int64_t buffer_offset;
    Excerpts excerpts; /* If there are any, nothing else is read. */
    size_t excerpts_begun;
    int64_t excerpt_left;
    bool at_end;
    bool may_need_only_start; /* Makes the first read a small one. */
    bool holds_results; /* Our own output, in which a line and the whole may be of any length. */
    bool checks_lines_itself; /* Set by a reader that goes on after a line that is not UTF-8. */
    bool checks_what_it_uses; /* Set by a reader that calls source_check_text() on what it keeps. */
} Source;

/* "-" is standard input. */
Source *source_open(Scope *scope, const char *path);
/* A path at which source_open() finds only these excerpts: FILE#bytes=START-END@LINE,... A file
 * that holds many comparisons is thus read once in all, and not once for each. */
const char *source_excerpt_path(Scope *scope, const char *path, const Excerpt *excerpts,
                                size_t count);
bool source_is_excerpt(const char *path);
/* A pipe can be read only once. For one, or for "-", reads all of it and returns a path at which
 * source_open() finds a copy, until the scope ends. Any other path is returned as it is. */
const char *source_copy_pipe(Scope *scope, const char *path);
/* For any of these paths, the file that is opened. */
const char *source_file(Scope *scope, const char *path);
/* What messages call a whole input. */
const char *source_label(Scope *scope, const char *path);
Source *source_from_memory(Scope *scope, const char *label, const char *bytes, size_t length);

/* Makes sure that next < end, or returns false at the end of the input. */
bool source_fill(Source *source);
/* The next line without its line ending, valid until the next call; NULL at the end. */
char *source_line(Source *source);

/* Where the next line starts, in a source that is no excerpt. */
int64_t source_offset(const Source *source);
/* Whether what is left of the two is the same. */
bool source_equal(Source *a, Source *b);

/* Fails unless these bytes of the line last taken are UTF-8. */
void source_check_text(const Source *source, const char *bytes, size_t length);
/* Fails if a trimmed line has a carriage return, as a file with only those for line endings does.
 */
void source_check_endings(const Source *source, const char *line);

/* Fails with the path and the line last taken. */
#define source_fail(source, ...)                                                                   \
    scope_fail_at((source)->scope, (source)->path, (source)->line, __VA_ARGS__)

#endif
