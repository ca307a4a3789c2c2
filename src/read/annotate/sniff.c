/* Sees what a text holds, and where its reports are, without reading them. */
#include "read/annotate/lines.h"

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

Sniff text_sniff(Source *source)
{
    enum { OPENING_LINES = 3 };
    Sniff sniff = {.content = CONTENT_OTHER};
    for (LineScanner scanner = {.paste.source = source}; scanner_next(&scanner);) {
        const char *line = scanner.text;
        sniff.tells_of_error |= source->line <= OPENING_LINES && names_a_failure(line);
        /* A line of a log that resembles a row does not hide a header that follows it. */
        bool shows_two = scanner.kind == LINE_SIDE || header_shows_diff(line);
        if (shows_two || scanner.kind == LINE_TOTAL || scanner.kind == LINE_HEADING) {
            if (shows_two || sniff.content != CONTENT_RUN)
                sniff.content = CONTENT_COMPARISON;
            break;
        }
        /* The last is a raw profile behind other text, which is refused when it is read. */
        if (string_starts(line, "Events recorded:") || string_starts(line, "Profile data file") ||
            string_starts(line, "events: Ir"))
            sniff.content = CONTENT_RUN;
        else if (scanner.kind == LINE_ROW && sniff.content == CONTENT_OTHER)
            sniff.content = CONTENT_FRAGMENT;
    }
    return sniff;
}

static bool is_in_table(LineKind kind)
{
    return kind == LINE_TOTAL || kind == LINE_HEADING || kind == LINE_ROW ||
           kind == LINE_ROW_REST || kind == LINE_DOTS || kind == LINE_SUM || kind == LINE_DOUBTFUL;
}

/* A report takes all that follows the last row of the one before. After an appendix, it starts with
 * its header, or else with the names of its columns, which are the last words before its total. */
Excerpts text_find_reports(Scope *scope, Source *source)
{
    Excerpts places = {0};
    Excerpt place = {.line = 1};
    Excerpt next = {0}; /* Where another report would start. */
    bool is_at_header = false;
    Excerpt before = place;
    LineScanner scanner = {.paste.source = source};
    while (scanner_next(&scanner)) {
        Excerpt after = {.start = source_offset(source), .line = source->line + 1};
        if (scanner.begins_another) {
            /* Two reports in one line, as a web page leaves them, cannot be parted. */
            if (next.start > place.start) {
                place.end = next.start;
                VEC_PUSH(scope, places, place);
                place = next;
            }
            next = after;
        } else if (is_in_table(scanner.kind)) {
            next = after;
            is_at_header = false;
        } else if (scanner.table.place == IN_APPENDIX && scanner.kind == LINE_OTHER &&
                   !is_at_header) {
            next = scanner.row.cell_count ? after : before;
            is_at_header = line_is_header(scanner.text);
        }
        before = after;
    }
    place.end = source_offset(source);
    if (places.count && place.end > place.start)
        VEC_PUSH(scope, places, place);
    /* Two runs are one comparison. */
    if (places.count == SIDES && !scanner.shows_changes)
        places.count = 0;
    return places;
}
