/* The output formats, and which writer each one takes. */
#ifndef SYMSIFT_RENDER_FORMATS_H
#define SYMSIFT_RENDER_FORMATS_H

#include "render/render.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_ANNOTATE,
    FORMAT_CSV,
    FORMAT_HTML,
    FORMAT_GITHUB,
    FORMAT_FOLDED,
} Format;

/* A suite, or one result without an id. */
void render_results(Text *out, const Results *results, Format format, const Style *style,
                    Drain drain);
/* One comparison of a batch. Formats that need all of them first write nothing. */
void render_batch_item(Text *out, const Result *result, Format format, const Style *style);

/* Whether a file that starts so is a suite's or a batch's report, in a format that is never an
 * input. */
bool render_is_report(const char *start);

#endif
