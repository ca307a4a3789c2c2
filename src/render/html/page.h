/* The frame of a page that holds all it needs, and its views, of which scripts show one at a time.
 */
#ifndef SYMSIFT_RENDER_HTML_PAGE_H
#define SYMSIFT_RENDER_HTML_PAGE_H

#include "base/table.h"
#include "render/html/text.h"

typedef struct {
    Text *out;
    Table addresses;
    size_t views;
} Page;

Page page_begin(Text *out, const char *title);
void page_end(Page *page);

/* "KIND/NAME" or "KIND/NAME/EVENT": safe in an attribute, and new to the page. `event` may be NULL.
 */
const char *page_address(Page *page, const char *kind, const char *name, const char *event);

#define PAGE_HOME "top"

/* The first view is the one that opens. `back` is the text of a link to it, or NULL. */
void page_view_begin(Page *page, const char *address, const char *back);
void page_view_end(Page *page);

/* A box of gate reasons or warnings, if there are any. `tone` is "alarm" or "caution". */
void page_add_remarks(Text *out, const char *tone, const char *heading, const Strings *remarks);

#endif
