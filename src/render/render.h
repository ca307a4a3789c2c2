/* Results as text, in each format. A renderer works in the scope of the text that it adds to. */
#ifndef SYMSIFT_RENDER_RENDER_H
#define SYMSIFT_RENDER_RENDER_H

#include "model/result.h"

typedef struct {
    bool shows_all;
    bool has_colour;
    size_t width; /* 0 if lines are not to be cut. */
} Style;

void render_text(Text *out, const Result *result, const Style *style);
/* One line for a comparison of a suite or a batch. */
void render_text_line(Text *out, const Result *result, const Style *style);
void render_text_suite(Text *out, const Results *results, const Style *style);

/* Takes what has been rendered so far, so that a large output is never held whole. */
typedef struct {
    void (*write)(void *context, const Text *text); /* NULL to keep it all. */
    void *context;
} Drain;

/* A line for each event. */
void render_json(Text *out, const Result *result);
void render_json_drained(Text *out, const Result *result, Drain drain);
void render_annotate(Text *out, const Result *result);
void render_csv_header(Text *out);
void render_csv(Text *out, const Result *result);

/* These take a suite, or one result without an id. */
void render_markdown(Text *out, const Results *results);
void render_html(Text *out, const Results *results);

#endif
