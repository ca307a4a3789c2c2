#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 32 };

__extension__ const unsigned char char_kinds[256] = {['0' ... '9'] = CHAR_SMALL,
                                                     ['a' ... 'z'] = CHAR_SMALL,
                                                     [128 ... 255] = CHAR_SMALL,
                                                     ['A' ... 'Z'] = CHAR_CAPITAL,
                                                     ['_'] = CHAR_UNDERSCORE};

/* Lengthens the text, and returns where the new bytes go. */
static inline char *text_extend(Text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    needed = needed < FIRST_CAPACITY ? FIRST_CAPACITY : needed;
    if (!text->data || needed > text->capacity)
        text->data = scope_grow(text->scope, text->data, &text->capacity, needed, 1);
    text->length += length;
    text->data[text->length] = '\0';
    return text->data + text->length - length;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    memcpy(text_extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_repeated(Text *text, char byte, size_t times)
{
    memset(text_extend(text, times), byte, times);
}

PRINTF_LIKE(2, 0) static void text_add_formatted(Text *text, const char *format, va_list arguments)
{
    char small[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0)
        scope_need(text->scope, NULL);
    else if ((size_t)length < sizeof small)
        text_add_bytes(text, small, (size_t)length);
    else
        vsnprintf(text_extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_addf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_formatted(text, format, arguments);
    va_end(arguments);
}

void text_separate(Text *text, const char *separator)
{
    if (text->length)
        text_add(text, separator);
}

void text_clear(Text *text)
{
    text->length = 0;
    text_extend(text, 0);
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

char *string_slice(Scope *scope, const char *bytes, size_t length)
{
    char *copy = RESERVE(scope, char, length + 1);
    copy[length] = '\0';
    return memcpy(copy, bytes, length);
}

const char *string_copy(Scope *scope, const char *string)
{
    return string ? string_slice(scope, string, strlen(string)) : NULL;
}

const char *string_format(Scope *scope, const char *format, ...)
{
    Text text = {.scope = scope};
    va_list arguments;
    va_start(arguments, format);
    text_add_formatted(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

bool string_ends(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

char *string_trim(char *string)
{
    while (char_is_blank(*string))
        string++;
    size_t length = strlen(string);
    while (length && char_is_blank(string[length - 1]))
        length--;
    string[length] = '\0';
    return string;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t path_common_end(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[--i] == b[--j];)
        if ((!i || a[i - 1] == '/') && (!j || b[j - 1] == '/'))
            length = strlen(a + i);
    return length;
}

int string_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool strings_have(const Strings *strings, const char *string)
{
    for (size_t i = 0; i < strings->count; i++)
        if (string_equal(strings->items[i], string))
            return true;
    return false;
}

void strings_add_once(Scope *scope, Strings *strings, const char *string)
{
    if (!strings_have(strings, string))
        VEC_PUSH(scope, *strings, string_copy(scope, string));
}

const char *strings_join(Scope *scope, const Strings *strings, const char *separator)
{
    Text text = {.scope = scope};
    for (size_t i = 0; i < strings->count; i++) {
        text_separate(&text, separator);
        text_add(&text, strings->items[i]);
    }
    return text_string(&text);
}
