/* The data of a chart over a history, which page_chart.js draws. */
#ifndef SYMSIFT_RENDER_HTML_CHART_H
#define SYMSIFT_RENDER_HTML_CHART_H

#include "render/html/text.h"

typedef struct {
    size_t index; /* Along the axis. */
    const char *label;
    bool is_compared;
    int64_t raw, real;
    int64_t level; /* Of the line: the drift, or a sum. */
    bool has_rename, has_warning, has_error;
} ChartPoint;

typedef struct {
    const char *address; /* Of its view, whose table has a row for each point, in their order. */
    size_t indexes;
    const char *first, *last; /* The ends of the axis. */
    const char *level_title;  /* NULL for no line. */
    bool is_flat_between; /* The line is also known before the first point and after the last. */
    VEC(ChartPoint) points;
} Chart;

void html_add_chart(Text *out, const Chart *chart);

#endif
