/* One comparison in all of its events. Each function takes the first event's result. */
#ifndef SYMSIFT_REPORT_EVENTS_H
#define SYMSIFT_REPORT_EVENTS_H

#include "model/result.h"

/* "instructions" for Ir, else the event's name. */
const char *event_unit(const Result *result);
/* The worst of them. */
GateVerdict events_gate_verdict(const Result *result);
bool events_need_runs(const Result *result);
/* NULL past the last. */
const Result *event_at(const Result *result, size_t place);

/* Each remark once, behind its event's name unless all events have it. */
Strings events_gate_reasons(Scope *scope, const Result *result);
/* The same for why a gate is undecided. */
Strings events_gate_doubts(Scope *scope, const Result *result);
/* The same for the warnings that are not also such reasons. */
Strings events_warnings(Scope *scope, const Result *result);

#endif
