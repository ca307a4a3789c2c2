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

/* GitHub makes links of commit hashes, of GH-1 and of owner/name#1, and pictures of :words:. A
 * line that starts with "+", "-" or "1)" alone is a list. */
static bool is_plain(const char *word, bool is_first)
{
    size_t hex_run = 0;
    bool has_letter = false;
    for (const char *at = word; *at; at++) {
        hex_run = strchr("0123456789abcdefABCDEF", *at) ? hex_run + 1 : 0;
        bool is_letter = char_is_lower(*at) || char_is_upper(*at) || char_is_digit(*at);
        bool is_safe_mark =
            strchr(",;'/(%+", *at) || (*at == ')' && !is_first) ||
            (*at == '-' && (at == word || at[-1] == '(' || !char_is_digit(at[1]))) ||
            (*at == '.' && at > word && char_is_digit(at[-1]) && char_is_digit(at[1]));
        if (hex_run >= 7 || !(is_letter || is_safe_mark))
            return false;
        has_letter |= is_letter;
    }
    return has_letter;
}

/* Spaces between angle brackets are part of a name. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    for (size_t depth = 0; text[length] && (depth || text[length] != ' '); length++)
        depth += text[length] == '<' ? 1 : text[length] == '>' && depth ? (size_t)-1 : 0;
    return length;
}

const char *markdown_words(Scope *scope, const char *text, size_t most_columns, bool is_in_table)
{
    text = unicode_fit(scope, unicode_printable(scope, text), most_columns);
    Text out = {.scope = scope};
    while (*(text += strspn(text, " ")) && out.length < 8 * most_columns) {
        size_t length = word_length(text);
        bool is_first = !out.length;
        bool ends_clause = length > 1 && (strchr(",;:", text[length - 1]) ||
                                          (text[length - 1] == '.' && !is_first));
        const char *word = string_slice(scope, text, length - ends_clause);
        text_separate(&out, " ");
        text_add(&out, is_plain(word, is_first)
                           ? word
                           : markdown_code(scope, word, most_columns, is_in_table));
        text_add_bytes(&out, text + length - ends_clause, ends_clause);
        text += length;
    }
    return text_string(&out);
}

const char *markdown_name_cell(Scope *scope, const char *text)
{
    return markdown_code(scope, text, MARKDOWN_NAME_COLUMNS, true);
}

const char *markdown_words_cell(Scope *scope, const char *text)
{
    return markdown_words(scope, text, MARKDOWN_PROSE_COLUMNS, true);
}
