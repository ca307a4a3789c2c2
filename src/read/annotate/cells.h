/* The counts that open a row of a text report: "-1,203 (12.5%)", "0", or "." for nothing. */
#ifndef SYMSIFT_READ_ANNOTATE_CELLS_H
#define SYMSIFT_READ_ANNOTATE_CELLS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t value;
    bool has_commas;
    bool has_percent;
    bool has_running_share; /* A second percentage, of all rows so far. */
    bool overflows;
} Cell;

/* Reads a cell and the blanks after it. Returns what follows, or NULL if there is no cell here. */
const char *cell_read(const char *at, Cell *cell);

#endif
