/* The grammar of a report's row, and how much a line resembles one.
 *
 *     row  = ["<"] cell... ["*" | "<" | ">"] name
 *     name = file ":" function | function ":" file | function | file
 *
 * The first mark opens a group of cg_annotate's; the second is callgrind_annotate's --tree. */
#ifndef SYMSIFT_READ_ANNOTATE_ROW_H
#define SYMSIFT_READ_ANNOTATE_ROW_H

#include <stdbool.h>
#include <stddef.h>

/* A line of a log can start with a number too, so a weak likeness counts only next to other rows.
 * "Set out" is as in a table: after a percentage, or after two spaces or a tab. */
typedef enum {
    LIKE_NO_ROW,
    LIKE_WORD,          /* 12 passed */
    LIKE_SET_OUT_WORDS, /* 12 (3.0%)  block in main */
    LIKE_SET_OUT_WORD,  /* 12  malloc */
    LIKE_ROW,           /* 12 a.c:f, 12 app::run, -1,200  malloc */
} RowLikeness;

/* Points into the line. */
typedef struct {
    RowLikeness likeness;
    const char *cells;
    size_t cell_count;
    const char *name;
    char group_mark; /* '<', '>' or 0. A '>' looks like quoting, so the outline supplies it. */
    char tree_mark;
    bool is_set_out;
    bool has_running_share; /* "(12.5%, 80.1%)", which only the first row of a group has. */
} RowText;

RowText row_parse(const char *line);
/* Whether a line that is no row has one in it, with other text or an odd number in front. */
bool row_is_buried(const char *line);

/* The colon that ends the file in file:function, or starts it in function:file; else NULL. */
const char *row_colon_after_file(const char *name);
const char *row_colon_before_file(const char *name);
/* 2 for a path or "???", 1 for a word with a short extension, and 0 for anything else. */
int row_file_likeness(const char *text, size_t length);
/* Whether the text has blanks where a function's name would not. */
bool row_name_is_prose(const char *name);
/* The brackets that the text opens and does not close. */
size_t row_open_brackets(const char *text, size_t open_before);

#endif
