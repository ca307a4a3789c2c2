#include "names/brackets.h"

#include "base/text.h"

static bool is_in_operator(const char *name, const char *at)
{
    /* The longest operator of angle brackets is <=>. */
    const char *start = at;
    while (start > name && at - start < 2 &&
           (start[-1] == '<' || start[-1] == '>' || start[-1] == '='))
        start--;
    if (start - name < 8 || start[-1] != 'r' || strncmp(start - 8, "operator", 8) != 0)
        return false;
    if (start - name > 8 && char_is_identifier(start[-9]))
        return false;
    return at == start || (at - start == 1 && *at == *start) || string_starts(start, "<=>");
}

int brackets_step(const char *name, const char *at)
{
    switch (*at) {
    case '(':
    case '[':
    case '{':
        return 1;
    case ')':
    case ']':
    case '}':
        return -1;
    case '<':
        return is_in_operator(name, at) ? 0 : 1;
    case '>':
        return (at > name && at[-1] == '-') || is_in_operator(name, at) ? 0 : -1;
    default:
        return 0;
    }
}

static bool is_bracket(char c)
{
    static const bool brackets[256] = {['('] = true, [')'] = true, ['['] = true, [']'] = true,
                                       ['{'] = true, ['}'] = true, ['<'] = true, ['>'] = true};
    return brackets[(unsigned char)c];
}

const char *brackets_skip(const char *name, const char *at, const char *end)
{
    for (int depth = 0; at < end;) {
        depth += is_bracket(*at) ? brackets_step(name, at) : 0;
        at++;
        if (depth <= 0)
            break;
        while (at < end && !is_bracket(*at))
            at++;
    }
    return at;
}

const char *brackets_find(const char *start, const char *end, const char *needle)
{
    size_t length = strlen(needle);
    for (const char *at = start; (size_t)(end - at) >= length;
         at = is_bracket(*at) ? brackets_skip(start, at, end) : at + 1)
        if (*at == *needle && memcmp(at, needle, length) == 0)
            return at;
    return NULL;
}

size_t brackets_depth(const char *name)
{
    size_t depth = 0;
    size_t deepest = 0;
    for (const char *at = name; *at; at++) {
        int step = brackets_step(name, at);
        depth = step > 0 ? depth + 1 : step < 0 && depth ? depth - 1 : depth;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

size_t name_length_without_context(const char *name)
{
    size_t length = strlen(name);
    const char *end = name + length;
    if (!strchr(name, '\''))
        return length;
    /* A Rust lifetime stands inside brackets, or after a space or an ampersand. */
    const char *at = name;
    while ((at = brackets_find(at, end, "'"))) {
        bool is_lifetime = at == name || at[-1] == ' ' || (at[-1] == '&' && !char_is_digit(at[1]));
        if (!is_lifetime && at[1])
            return (size_t)(at - name);
        at++;
    }
    return length;
}
