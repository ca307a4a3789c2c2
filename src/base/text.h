/* Strings in a scope, and a buffer to build them in. */
#ifndef SYMSIFT_BASE_TEXT_H
#define SYMSIFT_BASE_TEXT_H

#include <string.h>

#include "base/scope.h"

typedef VEC(const char *) Strings;

/* Start one as `Text text = {.scope = scope}`. */
typedef struct {
    Scope *scope;
    char *data;
    size_t length;
    size_t capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_addf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_repeated(Text *text, char byte, size_t times);
/* Adds the separator unless the text is empty. */
void text_separate(Text *text, const char *separator);
void text_clear(Text *text);
/* The text so far, until it is next changed. */
const char *text_string(const Text *text);

char *string_slice(Scope *scope, const char *bytes, size_t length);
/* NULL is copied as NULL. */
const char *string_copy(Scope *scope, const char *string);
const char *string_format(Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);
bool string_ends(const char *string, const char *suffix);
/* Removes white space from both ends, in place. */
char *string_trim(char *string);
/* What follows the last slash. */
const char *path_base(const char *path);
/* The length of the whole parts that two paths end with alike. */
size_t path_common_end(const char *a, const char *b);
/* Orders two `const char *` by their bytes, for qsort(). */
int string_order(const void *a, const void *b);

bool strings_have(const Strings *strings, const char *string);
/* Adds a copy, unless the string is there. For short lists. */
void strings_add_once(Scope *scope, Strings *strings, const char *string);
const char *strings_join(Scope *scope, const Strings *strings, const char *separator);

static inline bool string_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool string_starts(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

/* These never follow the locale. Bytes beyond ASCII belong to words. */
static inline bool char_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool char_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool char_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

/* CHAR_SMALL is alphanumeric, and no capital. */
enum { CHAR_SMALL = 1, CHAR_CAPITAL = 2, CHAR_UNDERSCORE = 4 };
extern const unsigned char char_kinds[256];

static inline bool char_is_alnum(char c)
{
    return char_kinds[(unsigned char)c] & (CHAR_SMALL | CHAR_CAPITAL);
}

static inline bool char_is_identifier(char c)
{
    return char_kinds[(unsigned char)c];
}

static inline bool char_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

#endif
