/* Requests as JSON lines: what `batch --records` reads and `batch --list` prints. */
#ifndef SYMSIFT_DISCOVER_RECORDS_H
#define SYMSIFT_DISCOVER_RECORDS_H

#include "base/source.h"
#include "model/request.h"

/* A bad record is visited as a request with an error, and the rest go on. */
void records_walk(Source *source, Visitor visitor);
void record_write(Text *out, const Request *request);

#endif
