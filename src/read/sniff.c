#include "read/sniff.h"

#include <stdlib.h>

#include "read/annotate/line_kinds.h"
#include "read/annotate/listing.h"
#include "read/read.h"

static Glance raw_glance(Source *source)
{
    Glance glance = {.content = CONTENT_FRAGMENT};
    bool is_diff = false;
    for (const char *line; (line = source_line(source));) {
        int64_t *number = string_starts(line, "pid:")      ? &glance.pid
                          : string_starts(line, "thread:") ? &glance.thread
                          : string_starts(line, "part:")   ? &glance.part
                                                           : NULL;
        if (number)
            *number = strtoll(strchr(line, ':') + 1, NULL, 10);
        is_diff |= string_starts(line, "desc:") && strstr(line, "Files compared:");
        glance.is_by_codspeed |= (string_starts(line, "creator:") && strstr(line, "codspeed")) ||
                                 string_starts(line, "desc: Trigger: Client Request: Metadata:");
        if (string_starts(line, "time_unit:"))
            return (Glance){.content = CONTENT_OTHER_TOOL};
        if (string_starts(line + strspn(line, " \t"), "events:") || string_starts(line, "fn=")) {
            glance.content = is_diff ? CONTENT_COMPARISON : CONTENT_RUN;
            break;
        }
    }
    return glance;
}

static bool names_a_failure(const char *line)
{
    static const char *const words[] = {"error:",    "fatal:",       "cannot ",   "can't ",
                                        "not found", "no such file", "failed",    "traceback",
                                        "killed",    "denied",       "exception", "core dumped"};
    for (size_t i = 0; i < LENGTH_OF(words); i++)
        if (strcasestr(line, words[i]))
            return true;
    return false;
}

static Content text_content(Source *source, bool *tells_of_error)
{
    enum { OPENING_LINES = 3 };
    Outline outline = outline_new(source);
    Content content = CONTENT_OTHER;
    while (outline_next(&outline)) {
        const char *line = outline.text;
        LineKind kind = outline.kind;
        *tells_of_error |= source->line <= OPENING_LINES && names_a_failure(line);
        /* A line of a log that resembles a row does not hide a header that follows it. */
        bool is_header = line_is_header(line);
        if (kind == LINE_SIDE || (is_header && header_shows_diff(line)))
            return CONTENT_COMPARISON;
        if (kind == LINE_TOTAL || kind == LINE_HEADING || kind == LINE_PYTORCH)
            return content == CONTENT_RUN ? CONTENT_RUN : CONTENT_COMPARISON;
        /* The last is a raw profile behind other text, which is refused when it is read. */
        if (string_starts(line, "Events recorded:") || string_starts(line, "Profile data file") ||
            string_starts(line, "events: Ir"))
            content = CONTENT_RUN;
        else if (kind == LINE_ROW && content == CONTENT_OTHER)
            content = CONTENT_FRAGMENT;
    }
    return content;
}

Glance read_glance(Source *source)
{
    source->checks_what_it_uses = true;
    if (!source_fill(source))
        return (Glance){.content = CONTENT_EMPTY};
    if (string_starts(source->next, "{\"dhatFileVersion\""))
        return (Glance){.content = CONTENT_OTHER_TOOL};
    if (read_is_raw(source))
        return raw_glance(source);
    Glance glance = {0};
    glance.content = text_content(source, &glance.tells_of_error);
    return glance;
}

Excerpts read_report_places(Scope *scope, Source *source)
{
    Excerpts places = {0};
    source->checks_what_it_uses = true;
    if (read_is_raw(source))
        return places;
    Outline outline = outline_new(source);
    Excerpt place = {.line = 1};
    while (outline_next(&outline)) {
        /* Two reports in one line, as a web page leaves them, cannot be parted. */
        if (!outline.begins_another || outline.boundary.start <= place.start)
            continue;
        place.end = outline.boundary.start;
        VEC_PUSH(scope, places, place);
        place = outline.boundary;
    }
    place.end = source_offset(source);
    if (places.count && place.end > place.start)
        VEC_PUSH(scope, places, place);
    return places;
}
