/* A batch as a page: raw against real change over the history, and one function's changes. */
#ifndef SYMSIFT_RENDER_HISTORY_H
#define SYMSIFT_RENDER_HISTORY_H

#include "report/batch_report.h"

void render_history(Text *out, const BatchReport *report);

#endif
