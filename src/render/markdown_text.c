#include "render/markdown_text.h"

#include "base/unicode.h"

const char *markdown_code(Scope *scope, const char *text, size_t most_columns, bool is_in_table)
{
    text = unicode_fit(scope, unicode_printable(scope, text), most_columns);
    Text span = {.scope = scope};
    size_t longest = 0;
    size_t run = 0;
    /* Accents take no columns, so the bytes need a bound of their own. */
    for (const char *at = text; *at && (span.length < 4 * most_columns || (*at & 0xc0) == 0x80);
         at++) {
        run = *at == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
        if (is_in_table && (*at == '|' || (*at == '\\' && at[1] == '|')))
            text_add(&span, *at == '|' ? "\\|" : "\\x5c");
        else
            text_add_bytes(&span, at, 1);
    }
    if (!span.length)
        return "";
    Text fence = {.scope = scope};
    text_add_repeated(&fence, '`', longest + 1);
    const char *pad = longest ? " " : "";
    return string_format(scope, "%s%s%s%s%s", fence.data, pad, span.data, pad, fence.data);
}

/* GitHub makes links of commit hashes, of GH-1 and of owner/name#1, and pictures of :words:. */
static bool is_plain(const char *text)
{
    size_t hex_run = 0;
    for (const char *at = text; *at; at++) {
        hex_run = strchr("0123456789abcdefABCDEF", *at) ? hex_run + 1 : 0;
        bool is_letter = char_is_lower(*at) || char_is_upper(*at) || char_is_digit(*at);
        bool is_safe_mark = strchr(" ,;'/()%+", *at) || (*at == ':' && at[1] == ' ') ||
                            (*at == '-' && !char_is_digit(at[1]));
        if (hex_run >= 7 || !(is_letter || is_safe_mark))
            return false;
    }
    return true;
}

const char *markdown_words(Scope *scope, const char *text, size_t most_columns)
{
    return strlen(text) <= most_columns && is_plain(text)
               ? text
               : markdown_code(scope, text, most_columns, true);
}
