#include "classify/threshold_line.h"

#define QUOTES "\"'"

static char *last_word(char *text)
{
    char *word = text + strlen(text);
    while (word > text && !char_is_blank(word[-1]))
        word--;
    return word;
}

Threshold threshold_parse_plain(Scope *scope, const char *line)
{
    char *text = string_slice(scope, line, strlen(line));
    char *word = last_word(text);
    Threshold threshold = {0};
    if (word > text && limit_parse(word, &threshold.limit)) {
        *word = '\0';
        threshold.glob = string_trim(text);
    }
    return threshold;
}

/* A copy with plain spaces for tabs and for the no-break spaces of web pages. */
static char *with_plain_spaces(Scope *scope, const char *line)
{
    char *text = NEW(scope, char, strlen(line) + 1);
    for (char *to = text; *line; line++) {
        bool is_no_break = string_starts(line, "\xc2\xa0");
        line += is_no_break;
        *to++ = (char)(is_no_break || *line == '\t' ? ' ' : *line);
    }
    return text;
}

/* Ends the text at the mark, and returns what followed it; or NULL. */
static char *split_at(char *text, const char *mark)
{
    char *at = strstr(text, mark);
    if (at)
        *at = '\0';
    return at ? at + strlen(mark) : NULL;
}

static char *unquoted(char *text)
{
    size_t length = strlen(text = string_trim(text));
    if (length < 2 || !strchr(QUOTES, *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Takes the limit off the end of the text. */
static bool take_limit(char *text, Limit *limit)
{
    size_t length = strlen(text);
    if (string_ends(text, ","))
        text[--length] = '\0';
    if (string_ends(text, " %"))
        memcpy(text + length - 2, "%", sizeof "%");
    char *word = last_word(text);
    /* A comma after a digit belongs to a number, so that 0,5% is refused and never read as 5%. */
    for (char *at = word; *at; at++)
        if (*at == '=' || *at == ':' || (*at == ',' && (at == text || !char_is_digit(at[-1]))))
            word = at + 1;
    bool is_limit = limit_parse(unquoted(word), limit);
    *word = '\0';
    return is_limit;
}

/* Takes off what stood between the glob and the limit: "a:", "a =" or "a ->". */
static char *without_separator(char *text)
{
    char *word = last_word(text = string_trim(text));
    size_t length = strlen(word);
    if (strspn(word, "=:,<>-|") == length)
        *word = '\0';
    else if (strchr("=:,", word[length - 1]))
        word[length - 1] = '\0';
    return string_trim(text);
}

Threshold threshold_parse_typed(Scope *scope, const char *line)
{
    static const char *const comment_marks[] = {" #", " //", " ;"};
    const char *closing = *line && strchr(QUOTES, *line) ? strchr(line + 1, *line) : NULL;
    char *rest = with_plain_spaces(scope, closing ? closing + 1 : line);
    for (size_t i = 0; i < LENGTH_OF(comment_marks); i++)
        split_at(rest, comment_marks[i]);
    char *event = split_at(rest, " event=");
    Threshold threshold = {.event = event ? unquoted(event) : NULL};
    rest = string_trim(rest);
    if (!take_limit(rest, &threshold.limit) || (event && !*threshold.event))
        return (Threshold){0};
    rest = without_separator(rest);
    if (closing ? *rest || closing == line + 1 : !*rest)
        return (Threshold){0};
    threshold.glob = closing ? string_slice(scope, line + 1, (size_t)(closing - line - 1)) : rest;
    return threshold;
}
