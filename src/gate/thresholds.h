/* Limits by scenario: files with lines of GLOB LIMIT [event=NAME]. A LIMIT may be "none". */
#ifndef SYMSIFT_GATE_THRESHOLDS_H
#define SYMSIFT_GATE_THRESHOLDS_H

#include "base/count.h"
#include "base/source.h"
#include "base/text.h"

typedef struct Thresholds Thresholds;

Thresholds *thresholds_new(Scope *scope);
/* Adds a file's lines after those already there. Fails on a line that it cannot read. */
void thresholds_read(Thresholds *thresholds, Source *source);

/* The limit of the last line that matches one of a scenario's names, and the event. It is not set
 * if that line waives the scenario. NULL if no line matches, or if `thresholds` is NULL.
 *
 * "*" matches a scenario with no name, and a NULL event matches any. Notes which lines were of use;
 * threads may call it at once. */
const Limit *thresholds_find(Thresholds *thresholds, const Strings *names, const char *event);
/* A warning for each line that has set no scenario's limit so far. */
Strings thresholds_unused(Scope *scope, const Thresholds *thresholds);

/* Writes a line that matches this scenario alone. The event may be NULL. */
void threshold_write(Text *out, const char *scenario, Limit limit, const char *event);

#endif
