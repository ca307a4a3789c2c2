/* The parts of a name that only say where it stands: addresses, lines, the numbers of lambdas. */
#include <stdlib.h>

#include "base/table.h"
#include "names/name.h"

bool name_is_address(const char *text)
{
    return text[0] == '0' && text[1] == 'x' && text[2] &&
           !text[2 + strspn(text + 2, "0123456789abcdefABCDEF")];
}

/* Whether the colon follows a file's ending, as in cart.py:41, and not a module or a type. */
static bool follows_file(const char *text, const char *colon)
{
    const char *at = colon;
    while (at > text && char_is_alnum(at[-1]))
        at--;
    return at < colon && at > text && at[-1] == '.';
}

/* GCC and rustc write #1, and Clang $_1. With `lines_only`, those are passed over. */
static const char *find_number(const char *text, bool lines_only)
{
    for (const char *at = text; (at = strpbrk(at, "0123456789")); at++) {
        const char *mark = at > text ? at - 1 : "";
        bool is_ordinal = *mark == '#' || (*mark == '_' && mark > text && mark[-1] == '$');
        if (*mark == ':' ? follows_file(text, mark) : is_ordinal && !lines_only)
            return at;
    }
    return NULL;
}

/* A line may go on with a column or a last line: 12:5: 14:6, or 3-9. */
static const char *skip_number(const char *at)
{
    for (size_t gap = 0; gap <= 2 && char_is_digit(at[gap]); gap = strspn(at, ":- "))
        at += gap + strspn(at + gap, "0123456789");
    return at;
}

bool name_is_numbered(const char *text)
{
    return find_number(text, false) != NULL;
}

bool name_has_line(const char *text)
{
    return find_number(text, true) != NULL;
}

/* The folder of a line's file is left out too, since each build may have its own. */
static uint64_t hash_before(const char *text, const char *number)
{
    const char *file = number - 1;
    while (*(number - 1) == ':' && file > text && !strchr("/ :@({[", file[-1]))
        file--;
    const char *folder = file;
    while (file > text && file[-1] == '/' && folder > text && !strchr(" :@({[", folder[-1]))
        folder--;
    return hash_mix(hash_bytes(text, (size_t)(folder - text)),
                    hash_bytes(file, (size_t)(number - file)));
}

static uint64_t hash_without_numbers(const char *text, bool lines_only)
{
    uint64_t hash = 0;
    for (const char *number; (number = find_number(text, lines_only)); text = skip_number(number))
        hash = hash_mix(hash, hash_before(text, number));
    return hash_mix(hash, hash_string(text));
}

uint64_t name_hash_unnumbered(const char *text)
{
    return name_is_address(text) ? 0 : hash_without_numbers(text, false);
}

uint64_t name_hash_without_lines(const char *text)
{
    return hash_without_numbers(text, true);
}

NamePosition name_position(const char *text)
{
    enum { SHORTEST_ADDRESS = 4 }; /* The 256 of sha_256 is none. */
    const char *line = find_number(text, true);
    if (line)
        return (NamePosition){name_hash_without_lines(text), strtoull(line, NULL, 10)};
    const char *end = text + strlen(text);
    end -= end > text && strchr(")>]", end[-1]);
    const char *digits = end;
    while (digits > text && strchr("0123456789abcdefABCDEF", digits[-1]))
        digits--;
    /* Valgrind's bare addresses are left to the evidence, which knows them for what they are. */
    if (end - digits < SHORTEST_ADDRESS || digits == text || !strchr("_.@x", digits[-1]) ||
        !strpbrk(digits, "0123456789") || name_is_address(text))
        return (NamePosition){0};
    return (NamePosition){hash_bytes(text, (size_t)(digits - text)), strtoull(digits, NULL, 16)};
}
