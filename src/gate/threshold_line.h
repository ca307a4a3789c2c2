/* The syntax of one line of a thresholds file. */
#ifndef SYMSIFT_GATE_THRESHOLD_LINE_H
#define SYMSIFT_GATE_THRESHOLD_LINE_H

#include "base/count.h"
#include "base/text.h"

typedef struct {
    const char *glob;  /* NULL if the line does not have the form. */
    Limit limit;       /* Not set for "none", which waives the scenario. */
    const char *event; /* NULL for every event. */
} Threshold;

/* As people type it: with quotes, with "=", ":" or "," before the limit, and with an event and a
 * comment after it. */
Threshold threshold_parse(Scope *scope, const char *line);

#endif
