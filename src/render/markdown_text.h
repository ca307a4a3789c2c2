/* Text from an input, made inert for GitHub-flavoured Markdown. */
#ifndef SYMSIFT_RENDER_MARKDOWN_TEXT_H
#define SYMSIFT_RENDER_MARKDOWN_TEXT_H

#include "base/text.h"

/* A code span, in which nothing is markup, a mention or a link. "" for "". */
const char *markdown_code(Scope *scope, const char *text, size_t most_columns, bool is_in_table);
/* For a table's cell: plain words and numbers as they are, and anything else as a code span. */
const char *markdown_words(Scope *scope, const char *text, size_t most_columns);

#endif
