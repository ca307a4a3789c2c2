/* One comparison's events side by side. */
#ifndef SYMSIFT_REPORT_EVENT_TABLE_H
#define SYMSIFT_REPORT_EVENT_TABLE_H

#include "model/result.h"

typedef struct {
    const char *title;
    bool is_function; /* Else the title is our own words. */
    int64_t *amounts; /* By event. */
} EventRow;

/* The largest findings of each event, the other findings, unlisted cost and noise, and last the raw
 * change that they add up to. */
typedef struct {
    Strings events;
    VEC(EventRow) rows;
} EventTable;

EventTable event_table_of(Scope *scope, const Result *first);

#endif
