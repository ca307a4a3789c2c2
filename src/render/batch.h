/* The end of a batch: its summary, a series' drift, a followed function, or the page. */
#ifndef SYMSIFT_RENDER_BATCH_H
#define SYMSIFT_RENDER_BATCH_H

#include "history/batch_report.h"
#include "render/formats.h"

void render_batch_end(Text *out, const BatchReport *report, const Format *format,
                      const Style *style, const char *rules_digest);

#endif
