#include "read/paste.h"

#include "read/cells.h"

enum { RULE_DASHES = 20 };

/* What begins a line of a report's header. */
static const char *const openers[] = {
    "Base output:",
    "Candidate output:",
    "=====",
    "Files compared:",
    "Command:",
    "Command 1:",
    "Command 2:",
    "Data file:",
    "Invocation:",
    "Profile data file",
    "I1 cache:",
    "D1 cache:",
    "LL cache:",
    "Timerange:",
    "Trigger:",
    "Profiled target:",
    "Events recorded:",
    "Events shown:",
    "Event sort order:",
    "Thresholds:",
    "Threshold:",
    "Include dirs:",
    "User annotated:",
    "Auto-annotation:",
    "Annotation:",
    "```",
};

bool line_is_rule(const char *line)
{
    return strspn(line, "-") >= RULE_DASHES;
}

/* Drops terminal colours, and makes no-break spaces plain. */
static void remove_decoration(char *line)
{
    char *out = strpbrk(line, "\x1b\xc2");
    for (const char *at = out; at && *at;) {
        size_t parameters = *at == '\x1b' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;") : 0;
        if (parameters && (at[parameters] == 'm' || at[parameters] == 'K')) {
            at += parameters + 1;
        } else if (string_starts(at, "\xc2\xa0")) {
            *out++ = ' ';
            at += 2;
        } else {
            *out++ = *at++;
        }
    }
    if (out)
        *out = '\0';
}

/* Steps over text of a form such as "00:00", where 0 is any digit. NULL if it is not there. */
static char *form_skip(char *at, const char *form)
{
    for (; *form; at++, form++)
        if (*form == '0' ? !char_is_digit(*at) : *at != *form && !(*form == 'T' && *at == ' '))
            return NULL;
    return at;
}

static char *timestamp_skip(char *at)
{
    at += *at == '[';
    char *time = form_skip(at, "0000-00-00T");
    at = form_skip(time ? time : at, "00:00:00");
    if (!at)
        return NULL;
    at += strspn(at, "0123456789.:+-Z]");
    /* GitLab adds the number and kind of the stream. */
    char *stream = form_skip(at, " 00O");
    stream = stream ? stream : form_skip(at, " 00E");
    return stream ? stream : !*at || char_is_blank(*at) ? at : NULL;
}

static char *remove_prefixes(char *line)
{
    /* `gh run view --log` puts a job and a step, with tabs, in front of the time. */
    char *tab = strchr(line, '\t');
    tab = tab ? strchr(tab + 1, '\t') : NULL;
    if (tab && timestamp_skip(tab + 1))
        line = tab + 1;
    for (char *after;; line = after) {
        line += strspn(line, " \t>");
        if (!(after = timestamp_skip(line)))
            return line;
    }
}

/* Whether cells and then file:function, or the total, start here. `after` gets the cells' end. */
static bool row_starts(const char *at, const char **after)
{
    Cell cell;
    *after = at;
    for (const char *next; (next = cell_read(*after, &cell));)
        *after = next;
    return *after != at &&
           ((*after)[strcspn(*after, ": ")] == ':' || string_starts(*after, "PROGRAM TOTALS"));
}

static size_t opener_length(const char *at)
{
    for (size_t i = 0; i < LENGTH_OF(openers); i++)
        if (*at == *openers[i] && string_starts(at, openers[i]))
            return strlen(openers[i]);
    return 0;
}

/* Where the line that starts here ended, before its line break became a space. */
static size_t piece_length(const char *start)
{
    if (line_is_rule(start))
        return strspn(start, "-");
    const char *at = start;
    row_starts(start, &at);
    for (const char *cells_end = at; *(at += strcspn(at, " "));) {
        at += strspn(at, " ");
        if (line_is_rule(at) || opener_length(at))
            break;
        if (at >= cells_end && !opener_length(start) && row_starts(at, &cells_end))
            break;
    }
    return (size_t)(at - start);
}

static bool is_flattened(const char *line)
{
    const char *percent = strstr(line, "%)");
    if (line_is_rule(line) || strstr(line, " --------------------"))
        return line[strspn(line, "- ")] &&
               (percent || strstr(line, "PROGRAM TOTALS") || strstr(line, "file:function"));
    /* Rows alone: a second percentage comes after the first row's name. */
    const char *colon = percent ? strchr(percent, ':') : NULL;
    const char *after;
    return colon && strstr(colon, "%) ") && row_starts(line, &after);
}

/* Takes the source's next line, or the next part of one that has lone carriage returns. */
static char *take_line(Paste *paste)
{
    char *line = paste->rest;
    if (!line && (line = source_line(paste->source)))
        remove_decoration(line);
    paste->rest = line ? strchr(line, '\r') : NULL;
    if (paste->rest)
        *paste->rest++ = '\0';
    return line;
}

char *paste_line(Paste *paste)
{
    if (!paste->flattened) {
        char *line = take_line(paste);
        line = line ? string_trim(remove_prefixes(line)) : NULL;
        if (!line || !is_flattened(line))
            return line;
        paste->flattened = line;
        paste->was_flattened = true;
        paste->piece.scope = paste->source->scope;
    }
    size_t length = piece_length(paste->flattened);
    text_clear(&paste->piece);
    text_add_bytes(&paste->piece, paste->flattened, length);
    paste->flattened += length + strspn(paste->flattened + length, " ");
    if (!*paste->flattened)
        paste->flattened = NULL;
    return string_trim(paste->piece.data);
}
