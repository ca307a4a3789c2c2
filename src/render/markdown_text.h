/* Text from an input, made inert for GitHub-flavoured Markdown. */
#ifndef SYMSIFT_RENDER_MARKDOWN_TEXT_H
#define SYMSIFT_RENDER_MARKDOWN_TEXT_H

#include "base/text.h"

enum { MARKDOWN_NAME_COLUMNS = 110, MARKDOWN_PROSE_COLUMNS = 300 };

/* A code span, in which nothing is markup, a mention or a link. "" for "". */
const char *markdown_code(Scope *scope, const char *text, size_t most_columns, bool is_in_table);
/* A sentence that may hold names: plain words and numbers as they are, and the rest as code. */
const char *markdown_words(Scope *scope, const char *text, size_t most_columns, bool is_in_table);

/* The same two for a table's cell, at the usual lengths. */
const char *markdown_name_cell(Scope *scope, const char *text);
const char *markdown_words_cell(Scope *scope, const char *text);

#endif
