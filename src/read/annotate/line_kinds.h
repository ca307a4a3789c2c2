/* What each line of a text is to the reports in it, and where one report ends and another begins.
 * It builds nothing and refuses nothing, so it also serves to see what a file holds. */
#ifndef SYMSIFT_READ_ANNOTATE_LINE_KINDS_H
#define SYMSIFT_READ_ANNOTATE_LINE_KINDS_H

#include "model/profile.h"
#include "read/annotate/paste.h"
#include "read/annotate/row.h"

typedef enum {
    LINE_OTHER, /* Prose, a log, a rule, a fence, or what follows the table in a report. */
    LINE_BLANK,
    LINE_SIDE,    /* "Base output:" or "Candidate output:". */
    LINE_HEADER,  /* Such as "Command: ./bench". */
    LINE_TOTAL,   /* It ends in "PROGRAM TOTALS". */
    LINE_HEADING, /* It ends in "file:function" or "function:file". */
    LINE_PYTORCH, /* It names PyTorch's FunctionCounts, and stands for a heading. */
    LINE_ROW,
    LINE_ROW_REST, /* Of a row that a terminal wrapped. */
    LINE_DOTS,     /* In place of rows that were left out. */
    LINE_SUM,      /* PyTorch's "Total:", after the rows. */
    LINE_DOUBTFUL, /* It is not taken for a row, though it may have been meant as one. */
} LineKind;

typedef enum {
    BEFORE_ROWS,
    IN_ROWS,
    AFTER_ROWS,
    IN_APPENDIX, /* In a second summary or annotated source, which look like rows. */
} TablePlace;

/* What is known of the table that the lines are in, or near. */
typedef struct {
    TablePlace place;
    bool has_total;
    bool has_file_heading; /* It ends in "file:function", so a row has both unless it is in a group.
                            */
    bool has_rows;
    bool has_bare_names; /* Some row had no file. */
    bool is_by_function; /* Its heading ends in "function:file". */
    bool was_set_out;    /* The last row. */
    size_t widest;       /* Of its rows' lines. */
    bool has_wrapped;
    size_t last_width;
    size_t open_brackets; /* In the last row. */
} TableSoFar;

typedef struct {
    Paste paste;

    /* The line last taken. */
    LineKind kind;
    char *text;
    RowText row;
    bool follows_space;  /* For the rest of a row: the terminal broke it at a space. */
    bool begins_another; /* It shows that a second report began at `boundary`... */
    bool has_lost_row;   /* ...or that the `suspect` line was a row, which cannot be read. */

    Excerpt boundary;
    Text suspect;
    size_t suspect_line;
    bool follows_suspect;

    TableSoFar table;
    LineKind previous;
    bool follows_rule;
    bool follows_space_at_end;
    bool is_boundary_fixed;
    size_t outer_quotes; /* Of the last line that was no row. */
    bool has_side[SIDES];
} Outline;

Outline outline_new(Source *source);
/* Takes the next line, or returns false at the end. */
bool outline_next(Outline *outline);

#endif
