#include "gate/thresholds.h"

#include <fnmatch.h>
#include <stdatomic.h>

#include "base/count.h"
#include "base/table.h"
#include "base/text.h"

/* One line of the file. */
typedef struct {
    const char *glob;  /* NULL if the line does not have the form. */
    Limit limit;       /* Not set for "none", which waives the scenario. */
    const char *event; /* NULL for every event. */
} Threshold;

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

/* As people type it: with quotes, with "=", ":" or "," before the limit, and with an event and a
 * comment after it. A name may hold what looks like a comment, as "case #1" does. So the glob and
 * the limit end at the first comment or event that is outside quotes and follows a limit. */
static Threshold threshold_parse(Scope *scope, const char *line)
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

#define WILDCARDS "*?[\\"

typedef struct ThresholdLine {
    Threshold threshold;
    const char *path;
    size_t number;
    const char *text;
    size_t rank; /* The highest that matches wins. */
    struct ThresholdLine *earlier;
    atomic_bool has_matched;
    atomic_bool has_decided;
} ThresholdLine;

struct Thresholds {
    Scope *scope;
    VEC(ThresholdLine *) lines;
    /* A file may have a line for each of thousands of scenarios, so plain names are looked up. */
    Table by_name;
    ThresholdLine *last_glob;
};

Thresholds *thresholds_new(Scope *scope)
{
    Thresholds *thresholds = NEW(scope, Thresholds, 1);
    *thresholds = (Thresholds){scope, .by_name = {.scope = scope}};
    return thresholds;
}

static void add_line(Thresholds *thresholds, const Source *source, const char *text)
{
    Scope *scope = thresholds->scope;
    Threshold threshold = threshold_parse(scope, text);
    if (!threshold.glob)
        source_fail(source,
                    "cannot read '%.80s': write a glob and a limit, as in 'handshake_* 0.2%%', "
                    "'handshake_* 5000 event=D1mr' or 'handshake_* none'",
                    text);
    ThresholdLine *line = NEW(scope, ThresholdLine, 1);
    *line = (ThresholdLine){threshold, string_copy(scope, source->path), source->line,
                            string_copy(scope, text), .rank = thresholds->lines.count};
    VEC_PUSH(scope, thresholds->lines, line);
    if (strpbrk(threshold.glob, WILDCARDS)) {
        line->earlier = thresholds->last_glob;
        thresholds->last_glob = line;
    } else {
        Slot *slot = table_put_string(&thresholds->by_name, threshold.glob);
        line->earlier = slot->value;
        slot->value = line;
    }
}

void thresholds_read(Thresholds *thresholds, Source *source)
{
    size_t before = thresholds->lines.count;
    for (char *line; (line = source_line(source));) {
        line = string_trim(line);
        source_check_endings(source, line);
        if (*line && *line != '#')
            add_line(thresholds, source, line);
    }
    if (thresholds->lines.count == before)
        source_fail(source, "the file has no thresholds; write lines such as '* 0.2%%'");
}

/* A formula may be spaced in any way. */
static bool events_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void consider(ThresholdLine *line, const char *event, ThresholdLine **best)
{
    const char *only = line->threshold.event;
    if (event && only && !events_equal(event, only))
        return;
    line->has_matched = true;
    /* To waive one event of a scenario is not to let all of it go missing. */
    if (!event && only && !line->threshold.limit.is_set)
        return;
    if (!*best || line->rank > (*best)->rank)
        *best = line;
}

const Limit *thresholds_find(Thresholds *thresholds, const Strings *names, const char *event)
{
    ThresholdLine *best = NULL;
    for (size_t i = 0; thresholds && (i < names->count || !i); i++) {
        const char *name = names->count ? names->items[i] : "";
        const Slot *slot = table_get_string(&thresholds->by_name, name);
        for (ThresholdLine *at = slot ? slot->value : NULL; at; at = at->earlier)
            consider(at, event, &best);
        for (ThresholdLine *at = thresholds->last_glob; at; at = at->earlier)
            if (fnmatch(at->threshold.glob, name, 0) == 0)
                consider(at, event, &best);
    }
    if (!best)
        return NULL;
    best->has_decided = true;
    return &best->threshold.limit;
}

Strings thresholds_unused(Scope *scope, const Thresholds *thresholds)
{
    Strings warnings = {0};
    for (size_t i = 0; i < thresholds->lines.count; i++) {
        const ThresholdLine *line = thresholds->lines.items[i];
        /* A "*" that every scenario overrides is the default for scenarios to come. */
        if (line->has_decided || (line->has_matched && string_starts(line->text, "* ")))
            continue;
        VEC_PUSH(scope, warnings,
                 string_format(scope, "%s:%zu: '%.80s' %s", line->path, line->number, line->text,
                               line->has_matched
                                   ? "sets no limit, since a later line matches the same scenarios"
                                   : "matches nothing that was compared"));
    }
    return warnings;
}

void threshold_write(Text *out, const char *scenario, Limit limit, const char *event)
{
    bool needs_quotes = strpbrk(scenario, " #=:,'\xa0") || !scenario[strspn(scenario, "<>-|")];
    text_add(out, needs_quotes ? "\"" : "");
    for (const char *at = scenario; *at; at++) {
        /* What a line cannot hold, or a CI log would obey, is matched by "?". */
        if (*at == '"' || (unsigned char)*at < ' ' || string_starts(at, "##"))
            text_add(out, "?");
        else
            text_addf(out, "%s%c", strchr(WILDCARDS, *at) ? "\\" : "", *at);
    }
    text_addf(out, "%s %s%s%s\n", needs_quotes ? "\"" : "", LIMIT_TEXT(limit),
              event ? " event=" : "", event ? event : "");
}
