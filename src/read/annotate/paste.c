#include "read/annotate/lines.h"

enum { RULE_DASHES = 20 };

/* What begins a line of a report's header. */
static const char *const labels[] = {
    "Files compared:",  "Command:",         "Command 1:",        "Command 2:",
    "Data file:",       "Invocation:",      "Profile data file", "I1 cache:",
    "D1 cache:",        "LL cache:",        "Timerange:",        "Trigger:",
    "Profiled target:", "Events recorded:", "Events shown:",     "Event sort order:",
    "Thresholds:",      "Threshold:",       "Include dirs:",     "User annotated:",
    "Auto-annotation:", "Annotation:",
};

/* What else begins a line. */
static const char *const openers[] = {"Base output:", "Candidate output:", "=====", "```"};

/* What editors and web pages write for a character. None is shorter than its plain form. */
static const struct {
    const char *written;
    char plain;
} spellings[] = {
    {"\xc2\xa0", ' '}, {"\xe2\x88\x92", '-'}, {"&nbsp;", ' '}, {"&lt;", '<'},    {"&gt;", '>'},
    {"&amp;", '&'},    {"&quot;", '"'},       {"&#39;", '\''}, {"&#x27;", '\''}, {"&apos;", '\''},
};

/* What may stand on the same line as a table's first or last row. */
static const char *const wrappers[] = {"<pre>", "<code>", "</code>", "</pre>", "<br>", "<br/>"};

static size_t prefix_length(const char *at, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (*at == *prefixes[i] && string_starts(at, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

bool line_is_header(const char *line)
{
    return prefix_length(line, labels, LENGTH_OF(labels)) > 0;
}

bool header_shows_diff(const char *line)
{
    if (!string_starts(line, "Invocation:"))
        return string_starts(line, "Files compared:");
    /* cg_annotate takes any start of an option's name for the option. */
    for (const char *at = line; (at = strstr(at, " --d")); at++)
        if (strncmp(at + 1, "--diff", strcspn(at + 1, " ")) == 0)
            return true;
    return false;
}

bool line_is_rule(const char *line)
{
    return strspn(line, "-") >= RULE_DASHES;
}

/* Drops terminal colours, and gives each character its plain form. */
static void remove_decoration(char *line)
{
    char *out = strpbrk(line, "\x1b\xc2\xe2&");
    for (const char *at = out; at && *at;) {
        size_t parameters = *at == '\x1b' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;") : 0;
        if (parameters && (at[parameters] == 'm' || at[parameters] == 'K')) {
            at += parameters + 1;
            continue;
        }
        size_t i = *at == '&' || (unsigned char)*at >= 0x80 ? 0 : LENGTH_OF(spellings);
        while (i < LENGTH_OF(spellings) && !string_starts(at, spellings[i].written))
            i++;
        bool is_spelled = i < LENGTH_OF(spellings);
        *out++ = (char)(is_spelled ? spellings[i].plain : *at);
        at += is_spelled ? strlen(spellings[i].written) : 1;
    }
    if (out)
        *out = '\0';
}

static char *remove_wrappers(char *line)
{
    if (string_starts(line, "```") && line_shape(line + strspn(line, "` ")) != SHAPE_NONE)
        line += strspn(line, "` ");
    char *arrow = strstr(line, " <-");
    if (arrow && (arrow[3] == '-' || arrow[3] == ' '))
        *arrow = '\0'; /* Somebody pointed at this row. */
    size_t length = strlen(line);
    /* A name can end in "<code>" or "<pre>" too. */
    static const char *const closers[] = {"<br>", "<br/>", "</pre>", "</code>", "```"};
    for (size_t i = 0; i < LENGTH_OF(closers) && length && strchr(">`", line[length - 1]); i++)
        if (*line != '`' && string_ends(line, closers[i]))
            line[length -= strlen(closers[i])] = '\0';
    return string_trim(line);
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

static char *remove_prefixes(Paste *paste, char *line)
{
    /* `gh run view --log` puts a job and a step, with tabs, in front of the time. */
    char *tab = strchr(line, '\t');
    tab = tab ? strchr(tab + 1, '\t') : NULL;
    if (tab && timestamp_skip(tab + 1))
        line = tab + 1;
    paste->quotes = 0;
    for (;;) {
        char *words = line + strspn(line, " \t");
        size_t wrapper = prefix_length(words, wrappers, LENGTH_OF(wrappers));
        if (wrapper) {
            line = words + wrapper;
            continue;
        }
        char *after = *words == '>' ? words + 1 : timestamp_skip(words);
        if (!after)
            return line;
        paste->quotes += *words == '>';
        if (*words == '>' && *after != ' ' && !paste->from_bracket)
            paste->from_bracket = words;
        line = after + (*after == ' ');
    }
}

static char *remove_margins(Paste *paste, char *line)
{
    line = remove_prefixes(paste, line);
    size_t width = paste->width = strlen(line);
    paste->has_space_before = line[0] == ' ' && line[1] != ' ';
    paste->has_space_after = width > 1 && line[width - 1] == ' ' && line[width - 2] != ' ';
    return remove_wrappers(string_trim(line));
}

/* Whether a row or the total starts here, in a line that holds many. `name` gets the cells' end. */
static bool row_starts(const char *at, const char **name)
{
    RowText row = row_parse(at + (string_starts(at, "> ") ? 1 + strspn(at + 1, " ") : 0), NULL);
    *name = row.cells_end;
    return row.cell_count && (row.has_percent || (*name)[strcspn(*name, ": ")] == ':' ||
                              string_starts(*name, "PROGRAM TOTALS"));
}

static bool opener_starts(const char *at)
{
    return line_is_header(at) || prefix_length(at, openers, LENGTH_OF(openers));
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
        if (line_is_rule(at) || opener_starts(at))
            break;
        if (at >= cells_end && !opener_starts(start) && row_starts(at, &cells_end))
            break;
    }
    return (size_t)(at - start);
}

static bool is_flattened(const char *line)
{
    if (line_is_rule(line) || strstr(line, " --------------------"))
        return line[strspn(line, "- ")] && (strstr(line, "%)") || strstr(line, "PROGRAM TOTALS") ||
                                            strstr(line, "file:function"));
    /* Rows alone: another comes after the first one's name. */
    const char *name;
    if (!row_starts(line, &name))
        return false;
    for (const char *at = name; (at = strchr(at, ' '));) {
        at += strspn(at, " ");
        if (!char_is_digit(*at) && *at != '-')
            continue;
        if (row_starts(at, &name))
            return true;
        at = name;
    }
    return false;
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
    paste->from_bracket = NULL;
    if (!paste->flattened) {
        char *line = take_line(paste);
        line = line ? remove_margins(paste, line) : NULL;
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
    paste->width = 0;
    paste->quotes = string_starts(paste->piece.data, "> ");
    return string_trim(paste->piece.data + paste->quotes);
}
