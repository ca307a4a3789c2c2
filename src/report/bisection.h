/* The words for what `bisect` found. */
#ifndef SYMSIFT_REPORT_BISECTION_H
#define SYMSIFT_REPORT_BISECTION_H

#include "model/bisection.h"
#include "report/document.h"

/* For a terminal: a line for each rise, and then each one's report. */
void bisection_document(Document *document, const Bisection *bisection);
/* What formats that list results have no place for. */
const char *bisection_summary(Scope *scope, const Bisection *bisection);
const char *rise_words(Scope *scope, const Rise *rise);

#endif
