/* The views of one comparison: one for each of its events. */
#ifndef SYMSIFT_RENDER_HTML_COMPARISON_H
#define SYMSIFT_RENDER_HTML_COMPARISON_H

#include "model/result.h"
#include "render/html/page.h"

/* The event that came out worst gets the address, and comes first. */
void html_add_comparison(Page *page, const Result *first, const char *address);

#endif
