#include "record/timer.h"

#include <fnmatch.h>

static const char *option_of(const Marker *marker)
{
    return marker->is_after ? "dump-after=" : "dump-before=";
}

/* Callgrind keeps its patterns in a tree, which loses one that is the same as another up to a
 * wildcard. A leading ? gives those for returns a branch of their own. No more than one may lead,
 * since Callgrind would read past the end of a short name. */
void timer_add_options(Scope *scope, const Markers *markers, Strings *words)
{
    for (size_t i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        VEC_PUSH(scope, *words,
                 string_format(scope, "--callgrind:%s%c%s", option_of(marker),
                               marker->is_after ? '?' : *marker->function, marker->function + 1));
    }
}

const Marker *timer_marker(const Markers *markers, const char *trigger)
{
    trigger += strspn(trigger, "-");
    for (size_t i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        if (string_starts(trigger, option_of(marker)) &&
            fnmatch(marker->function, trigger + strlen(option_of(marker)), FNM_NOESCAPE) == 0)
            return marker;
    }
    return NULL;
}

void timer_pass(Timer *timer, MarkerKind kind)
{
    switch (kind) {
    case MARKER_START:
        timer->has_overlapped |= timer->depth++ > 0;
        timer->has_started = true;
        timer->is_paused = false;
        break;
    case MARKER_STOP:
        timer->depth -= timer->depth > 0;
        break;
    case MARKER_PAUSE:
    case MARKER_RESUME:
        timer->is_paused = kind == MARKER_PAUSE && !timer->has_overlapped;
        break;
    case MARKER_RESTART:
    case MARKER_END:
        timer->has_ended = kind == MARKER_END && timer->has_started;
        break;
    case MARKER_FAIL:
        break;
    }
}

const char *timer_starter(const Markers *markers)
{
    for (size_t i = 0; i < markers->count; i++)
        if (markers->items[i].kind == MARKER_START)
            return markers->items[i].function;
    return NULL;
}

bool timer_runs(const Timer *timer, const Markers *markers)
{
    return (timer->depth || !timer_starter(markers)) && !timer->is_paused && !timer->has_ended;
}
