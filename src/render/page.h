/* The frame of an HTML page that holds all it needs, and may fetch nothing. */
#ifndef SYMSIFT_RENDER_PAGE_H
#define SYMSIFT_RENDER_PAGE_H

#include "base/count.h"
#include "base/text.h"

/* Text from an input, safe in an element or in a quoted attribute. */
const char *html_escape(Scope *scope, const char *text);

void page_begin(Text *out, const char *title);
void page_end(Text *out);

/* A table that can be sorted and searched. A column whose name starts with '#' holds numbers. */
void page_table_begin(Text *out, const char *const *columns, size_t count);
void page_table_end(Text *out);
void page_text_cell(Text *out, const char *class_name, const char *text);
/* Empty if the count is not known. */
void page_count_cell(Text *out, MaybeCount count, bool is_coloured);

#endif
