#include "read/read.h"

#include "read/annotate/report.h"
#include "read/callgrind/raw.h"

/* Like a reader, but takes nothing from the source. */
static const char *first_statement(const Source *source)
{
    const char *at = source->next;
    for (;; at = rawmemchr(at, '\n')) {
        at += strspn(at, " \t\r\n");
        if (at >= source->end || *at != '#')
            return at < source->end ? at : NULL;
    }
}

static bool is_raw(const Source *source)
{
    static const char *const openings[] = {
        "version:",   "creator:", "pid:",    "cmd:", "part:", "thread:", "desc:",
        "positions:", "event:",   "events:", "fl=",  "fn=",   "ob=",     "==== NEW PROFILING FILE"};
    const char *first = first_statement(source);
    for (size_t i = 0; first && i < LENGTH_OF(openings); i++)
        if (string_starts(first, openings[i]))
            return true;
    return string_starts(source->next, "# callgrind format");
}

bool read_is_raw(Source *source)
{
    if (!source_fill(source))
        source_fail(source, "the input is empty; check that the run wrote its profile");
    return is_raw(source);
}

Profiles read_profiles(Scope *scope, Source *source, const char *event)
{
    if (!read_is_raw(source))
        return report_read(scope, source, event);
    Profiles profiles = {0};
    VEC_PUSH(scope, profiles, raw_read(scope, source, event));
    return profiles;
}
