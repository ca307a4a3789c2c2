/* The documents of results. */
#ifndef SYMSIFT_REPORT_RESULTS_H
#define SYMSIFT_REPORT_RESULTS_H

#include "model/result.h"
#include "report/document.h"

/* A suite, or one result without an id. */
void report_results(Document *document, const Results *results);
/* One comparison of a batch, for a terminal: a line, and with --all its whole report. */
void report_batch_item(Document *document, const Result *result);

#endif
