/* A table that page_table.js sorts, searches and shows a part at a time. Its rows are data, so
 * that thousands of them cost a browser little. */
#ifndef SYMSIFT_RENDER_HTML_TABLE_H
#define SYMSIFT_RENDER_HTML_TABLE_H

#include "render/html/text.h"

/* How a column looks and sorts. */
typedef enum {
    GRID_NAME,
    GRID_WORDS,
    GRID_ORDER,   /* A name, sorted by its place in a history. */
    GRID_VERDICT, /* Words, sorted by how bad they are. */
    GRID_COUNT,
    GRID_CHANGE, /* A count that is coloured if its row matters. */
} GridKind;

typedef struct {
    const char *title; /* NULL leaves the column out, and its cells are then ignored. */
    GridKind kind;
} GridColumn;

typedef struct {
    const char *text; /* If NULL, the cell shows the value, or nothing. */
    MaybeCount value; /* What it is sorted by, without its sign. */
} GridCell;

typedef struct {
    const GridCell *cells;
    const char *address; /* Where its first cell leads, or NULL... */
    const char *details; /* ...or else the HTML that it opens to. */
    const char *words;   /* What a search finds it by, besides its text; or NULL. */
    bool matters;
    bool is_alarming;
} GridRow;

typedef struct {
    const char *noun; /* For the rows: "functions". */
    const GridColumn *columns;
    size_t column_count;
    size_t sorted_by;
    size_t plain_rows; /* How many rows are also written for a browser without scripts. */
    Text *out;
    Text json;
    size_t rows;
} DataGrid;

/* The caller fills in the members before `out`. */
void grid_begin(DataGrid *grid, Text *out);
void grid_add(DataGrid *grid, const GridRow *row);
void grid_end(DataGrid *grid);

GridCell grid_count(int64_t value, bool is_known);
/* Empty if the whole is 0. */
GridCell grid_percent(Scope *scope, int64_t part, int64_t whole);

#endif
