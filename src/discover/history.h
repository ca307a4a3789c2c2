/* Finds every comparison under a path, in a stable order. docs/history.md lists the layouts. */
#ifndef SYMSIFT_DISCOVER_HISTORY_H
#define SYMSIFT_DISCOVER_HISTORY_H

#include "model/request.h"

typedef struct {
    Visitor visitor;
    const char *baseline; /* For gungraun's trees; NULL for each that is there. */
    bool has_runs;        /* A base and a candidate folder hold several runs of each scenario. */
    /* If not NULL, it is given each suite whole, and returns the requests to visit instead. */
    Requests (*revise_suite)(Scope *scope, void *visitor_context, const Requests *suite);
    size_t lone_profiles; /* Counts those that had nothing to be compared with. */
} HistoryWalk;

/* What cannot be read is visited as a request with an error. */
void history_walk(Scope *scope, HistoryWalk *history, const char *path);

#endif
