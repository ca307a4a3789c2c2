/* A batch as a page: raw against real change over the history, and one function's changes. */
#ifndef SYMSIFT_RENDER_HISTORY_H
#define SYMSIFT_RENDER_HISTORY_H

#include "model/result.h"

typedef struct {
    size_t place; /* In the history, from 0. */
    const char *id;
    const char *remark;
    int64_t raw;
    int64_t real;
    bool is_compared;
} Point;

typedef VEC(Point) Points;

/* `followed` is NULL if no function was. */
void render_history(Text *out, const char *title, const Points *points, const char *followed,
                    const Points *changes);

#endif
