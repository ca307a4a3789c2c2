/* Follows a harness's timer through a process. Callgrind writes a part at each of the harness's
 * markers, and names the marker in it. Only the parts during which the timer ran are kept. Unlike
 * Callgrind's own toggles, that also counts the threads and children that do the timed work. */
#ifndef SYMSIFT_RECORD_TIMER_H
#define SYMSIFT_RECORD_TIMER_H

#include "rules/harness.h"

typedef struct {
    size_t depth; /* Starts that have not been stopped. */
    bool has_started;
    bool has_overlapped; /* So there are threads, and one's pause must not hide another's work. */
    bool is_paused;
    bool has_ended;
} Timer;

/* Adds the options that make Callgrind write those parts. */
void timer_add_options(Scope *scope, const Markers *markers, Strings *words);
/* The marker at which a part with this trigger was written, or NULL. */
const Marker *timer_marker(const Markers *markers, const char *trigger);
void timer_pass(Timer *timer, MarkerKind kind);
/* With no marker to start it, it always does. */
bool timer_runs(const Timer *timer, const Markers *markers);
/* The function of the first marker that starts it, or NULL. */
const char *timer_starter(const Markers *markers);

#endif
