/* The lines of a text that may hold reports of cg_annotate or callgrind_annotate, as people paste
 * them. Nothing here builds or refuses anything, so it also serves to see what a file holds. This
 * header is private to the folder. */
#ifndef SYMSIFT_READ_ANNOTATE_LINES_H
#define SYMSIFT_READ_ANNOTATE_LINES_H

#include "read/format.h"

/* row.c: the grammar of a row, and how much a line resembles one.
 *
 *     row  = ["<"] cell... ["*" | "<" | ">"] name
 *     cell = ("-1,203" | ".") ["(12.5%)"]
 *     name = file ":" function | function ":" file | function | file
 *
 * The first mark opens a group of cg_annotate's; the second is callgrind_annotate's --tree. */

/* Points into the line. */
typedef struct {
    size_t cell_count;
    const char *cells_end;
    const char *name;
    char group_mark; /* '<', '>' or 0. A '>' looks like quoting, so the scanner supplies it. */
    char tree_mark;
    bool has_percent;
    bool has_running_share; /* "(12.5%, 80.1%)", which only the first row of a group has. */
    bool overflows;
    bool ends_as_count; /* The last cell has a percentage, commas or a minus. */
    bool ends_in_percent;
    size_t gap;      /* The spaces after the last cell, with a tab as two. */
    bool is_aligned; /* It has a percentage or a wide gap, as a table does and a sentence does not.
                      */
} RowText;

/* `counts` may be NULL, or else has room for LIMIT_EVENTS. */
RowText row_parse(const char *line, int64_t *counts);

/* A line of a log can start with a number too, so a weak shape counts only next to other rows. */
typedef enum {
    SHAPE_NONE,
    SHAPE_WORD,          /* 12 passed */
    SHAPE_ALIGNED_WORDS, /* 12 (3.0%)  block in main */
    SHAPE_ALIGNED_WORD,  /* 12  malloc */
    SHAPE_ROW,           /* 12 a.c:f, 12 app::run, -1,200  malloc */
} RowShape;

RowShape row_shape(const RowText *row);
RowShape line_shape(const char *line);
/* Whether a line that is no row has one in it, with other text or an odd number in front. */
bool line_contains_row(const char *line);

/* The colon that ends the file in file:function, or starts it in function:file; else NULL. */
const char *row_colon_after_file(const char *name);
const char *row_colon_before_file(const char *name);
/* 2 for a path or "???", 1 for a word with a short extension, and 0 for anything else. */
int row_file_likeness(const char *text, size_t length);
/* Whether the text has blanks where a function's name would not. */
bool row_name_is_prose(const char *name);
/* The brackets that the text opens and does not close. */
size_t row_open_brackets(const char *text, size_t open_before);

/* paste.c: undoes what pasting did to the lines: colours, quoting, indenting, a CI log's
 * timestamps, HTML's escapes, and a web page's loss of line breaks. */

/* Start one with only its source. */
typedef struct {
    Source *source;
    char *rest; /* Of the source's current line. */
    Text piece;
    char *flattened;    /* What is left of a line that is being split. */
    bool was_flattened; /* Some line held a whole table. */
    /* Of the line last returned. */
    bool has_space_before, has_space_after; /* Exactly one, as when a terminal broke it there. */
    size_t quotes;                          /* The '>' in front of it. */
    char *from_bracket; /* The line from a '>' of those that may be a name's bracket; or NULL. */
    size_t width;       /* With the blanks around it. */
} Paste;

/* The next line, trimmed, valid until the next call; NULL at the end. */
char *paste_line(Paste *paste);
/* A line of dashes between sections. */
bool line_is_rule(const char *line);
/* A line such as "Command: ./bench". */
bool line_is_header(const char *line);
/* Whether such a line shows that the table is a diff. */
bool header_shows_diff(const char *line);

/* line_kinds.c: what each line is to the reports in the text. */

typedef enum {
    LINE_BLANK,
    LINE_OTHER, /* Prose, a log, or what follows the table in a report. */
    LINE_RULE,
    LINE_FENCE,    /* Markdown's, or the "=====" between two sides. */
    LINE_SIDE,     /* "Base output:" or "Candidate output:". */
    LINE_HEADER,   /* Such as "Command: ./bench". */
    LINE_TOTAL,    /* It ends in "PROGRAM TOTALS". */
    LINE_HEADING,  /* It ends in "file:function" or "function:file", or is PyTorch's title. */
    LINE_ROW,      /* The scanner's `row` has its parts. */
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

typedef enum { HEADING_NONE, HEADING_BY_FILE, HEADING_BY_FUNCTION, HEADING_PYTORCH } HeadingKind;

/* What is known of the table that the lines are in, or near. */
typedef struct {
    TablePlace place;
    HeadingKind heading;
    bool has_total;
    bool has_rows;
    bool has_bare_names; /* Some row had no file. */
    bool is_aligned;     /* The last row is. */
    bool has_wrapped;
    size_t widest, last_width; /* Of its rows' lines. */
    size_t open_brackets;      /* In the last row. */
} TableSoFar;

/* Start one with only its paste's source. */
typedef struct {
    Paste paste;
    TableSoFar table;

    /* The line last taken. */
    LineKind kind;
    char *text;
    RowText row;
    RowShape shape;
    bool follows_space;  /* For the rest of a row: the terminal broke it at a space. */
    bool begins_another; /* It shows that a second report has begun. */
    bool is_stray;       /* It is no row, but has to have been one if a row comes next... */
    bool shows_lost_row; /* ...and this shows that the last such line was. */

    LineKind previous;
    bool follows_stray;
    bool follows_rule; /* Blank lines aside. */
    bool has_side[SIDES];
    bool shows_changes;  /* Some line so far was of a diff, or named a side. */
    size_t outer_quotes; /* Of the last line that was no row. */
} LineScanner;

/* Takes the next line, or returns false at the end. */
bool scanner_next(LineScanner *scanner);

/* sniff.c: as in an InputFormat. */

Sniff text_sniff(Source *source);
Excerpts text_find_reports(Scope *scope, Source *source);

#endif
