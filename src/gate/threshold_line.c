#include "gate/threshold_line.h"

#define QUOTES "\"'"
#define EVENT_MARK " event="

static char *last_word(char *text)
{
    char *word = text + strlen(text);
    while (word > text && !char_is_blank(word[-1]))
        word--;
    return word;
}

/* A copy in which, after the first `kept` bytes, tabs and the no-break spaces of web pages are
 * plain spaces. */
static char *with_plain_spaces(Scope *scope, const char *line, size_t kept)
{
    char *text = NEW(scope, char, strlen(line) + 1);
    memcpy(text, line, kept);
    line += kept;
    for (char *to = text + kept; *line; line++) {
        bool is_no_break = string_starts(line, "\xc2\xa0");
        line += is_no_break;
        *to++ = (char)(is_no_break || *line == '\t' ? ' ' : *line);
    }
    return text;
}

static bool starts_comment(const char *text)
{
    return string_starts(text, " #") || string_starts(text, " //") || string_starts(text, " ;");
}

static char *unquoted(char *text)
{
    size_t length = strlen(text = string_trim(text));
    if (length < 2 || !strchr(QUOTES, *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Whether the word is the end of a number such as 1 000, and no limit of its own. */
static bool ends_spaced_number(const char *text, const char *word)
{
    return word - text > 1 && char_is_digit(word[-2]) && word[0] == '0' && strlen(word) == 3 &&
           strspn(word, "0123456789") == 3;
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
    if (word == text || ends_spaced_number(text, word))
        return false;
    const char *value = unquoted(word);
    bool is_limit = string_equal(value, "none") || limit_parse(value, limit);
    *word = '\0';
    return is_limit;
}

/* Takes off what stood between the glob and the limit: "a:", "a =" or "a ->". */
static char *without_separator(char *text)
{
    char *word = last_word(text = string_trim(text));
    size_t length = strlen(word);
    if (word > text && strspn(word, "=:,<>-|") == length)
        *word = '\0';
    else if (length > 1 && strchr("=:,", word[length - 1]))
        word[length - 1] = '\0';
    return text;
}

/* What follows the limit. NULL if it names no event. */
static const char *event_in(char *tail)
{
    if (!string_starts(tail, EVENT_MARK))
        return NULL;
    char *end = tail += strlen(EVENT_MARK);
    while (*end && !starts_comment(end))
        end++;
    *end = '\0';
    return unquoted(tail);
}

/* A name may hold what looks like a comment, as "case #1" does. So the glob and the limit end at
 * the first comment or event that is outside quotes and follows a limit. */
Threshold threshold_parse(Scope *scope, const char *line)
{
    const char *closing = *line && strchr(QUOTES, *line) ? strchr(line + 1, *line) : NULL;
    size_t quoted = closing ? (size_t)(closing + 1 - line) : 0;
    char *text = with_plain_spaces(scope, line, quoted);
    char *head = NEW(scope, char, strlen(text) + 1);
    for (size_t end = quoted, length = strlen(text); end <= length; end++) {
        if (end < length && !starts_comment(text + end) && !string_starts(text + end, EVENT_MARK))
            continue;
        memcpy(head, text, end);
        head[end] = '\0';
        char *glob = string_trim(head);
        Threshold threshold = {0};
        if (!take_limit(glob, &threshold.limit))
            continue;
        threshold.glob = unquoted(without_separator(glob));
        threshold.event = event_in(text + end);
        return !threshold.event || *threshold.event ? threshold : (Threshold){0};
    }
    return (Threshold){0};
}
