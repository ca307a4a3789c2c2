/* The page of a batch or a series: an overview, and a view for each scenario and followed
 * function. */
#ifndef SYMSIFT_RENDER_HTML_HISTORY_H
#define SYMSIFT_RENDER_HTML_HISTORY_H

#include "history/batch_report.h"

void render_html_history(Text *out, const BatchReport *report);

#endif
