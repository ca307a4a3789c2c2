#include "base/unicode.h"

#include <stdint.h>
#include <utf8proc.h>

bool unicode_is_ascii(const char *bytes, size_t length)
{
    uint64_t seen = 0;
    uint64_t words[2];
    if (length < sizeof words) {
        for (size_t i = 0; i < length; i++)
            seen |= (unsigned char)bytes[i];
        return seen < 0x80;
    }
    /* The last words may overlap those before them. */
    const char *last = bytes + length - sizeof words;
    for (; bytes < last; bytes += sizeof words) {
        memcpy(words, bytes, sizeof words);
        seen |= words[0] | words[1];
    }
    memcpy(words, last, sizeof words);
    return !((seen | words[0] | words[1]) & 0x8080808080808080U);
}

typedef struct {
    size_t bytes;
    int width; /* Negative if it must not be printed. */
    bool is_valid;
} Character;

static int printed_width(utf8proc_int32_t code)
{
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CC: /* A control. */
    case UTF8PROC_CATEGORY_CF: /* Formatting, which can reorder or hide text. */
    case UTF8PROC_CATEGORY_CN: /* Not assigned. */
        return -1;
    default:
        break;
    }
    /* From U+2000 on, what takes no room breaks or hides text; before it, it is an accent. */
    int width = utf8proc_charwidth(code);
    return width == 0 && code >= 0x2000 ? -1 : width;
}

static Character character_at(const char *string, size_t most)
{
    if ((unsigned char)*string < 0x80)
        return (Character){1, *string >= ' ' && *string != 0x7f ? 1 : -1, true};
    /* The C library would need a UTF-8 locale for this, which a bare container lacks. */
    utf8proc_int32_t code;
    utf8proc_ssize_t bytes =
        utf8proc_iterate((const utf8proc_uint8_t *)string,
                         (utf8proc_ssize_t)strnlen(string, most < 4 ? most : 4), &code);
    if (bytes <= 0)
        return (Character){1, -1, false};
    return (Character){(size_t)bytes, printed_width(code), true};
}

bool unicode_is_valid(Scope *scope, const char *bytes, size_t length)
{
    (void)scope;
    if (unicode_is_ascii(bytes, length))
        return true;
    for (size_t i = 0; i < length;) {
        Character character = character_at(bytes + i, length - i);
        if (!character.is_valid)
            return false;
        i += character.bytes;
    }
    return true;
}

/* GitHub obeys "##[" anywhere in a line, Azure "##vso[", and TeamCity "##teamcity[". */
const char *unicode_find_log_command(const char *string)
{
    for (const char *at = string; (at = strchr(at, '#')); at++)
        if (at[1] == '#' && at[2 + strspn(at + 2, "abcdefghijklmnopqrstuvwxyz")] == '[')
            return at;
    return NULL;
}

/* The runner trims Unicode's spaces too, so all that is not ASCII is passed over. */
const char *unicode_find_line_command(const char *line)
{
    while (*line == ' ' || (unsigned char)*line >= 0x80)
        line++;
    return string_starts(line, "::") ? line : NULL;
}

const char *unicode_printable(Scope *scope, const char *string)
{
    const char *command = unicode_find_log_command(string);
    const char *at = string;
    while (*at >= ' ' && *at < 0x7f)
        at++;
    if (!*at && !command)
        return string;
    Text text = {.scope = scope};
    for (at = string; *at;) {
        Character character = character_at(at, SIZE_MAX);
        if (at == command) {
            character.width = -1;
            command = unicode_find_log_command(at + 1);
        }
        if (character.width >= 0)
            text_add_bytes(&text, at, character.bytes);
        for (size_t i = 0; character.width < 0 && i < character.bytes; i++)
            text_addf(&text, "\\x%02x", (unsigned char)at[i]);
        at += character.bytes;
    }
    return text_string(&text);
}

/* Steps over one character, and returns its columns. */
static size_t character_skip(const char **string)
{
    Character character = character_at(*string, SIZE_MAX);
    *string += character.bytes;
    return character.width < 0 ? 1 : (size_t)character.width;
}

size_t unicode_width(const char *string)
{
    size_t width = 0;
    while (*string)
        width += character_skip(&string);
    return width;
}

const char *unicode_fit(Scope *scope, const char *string, size_t width)
{
    size_t left = unicode_width(string);
    if (left <= width)
        return string;
    size_t room = width > 3 ? width - 3 : 0;
    const char *head_end = string;
    size_t head = 0;
    while (head + 2 <= room / 3 + 1)
        head += character_skip(&head_end);
    const char *tail = head_end;
    for (left -= head; *tail && left + head > room;)
        left -= character_skip(&tail);
    return string_format(scope, "%.*s...%s", (int)(head_end - string), string, tail);
}
