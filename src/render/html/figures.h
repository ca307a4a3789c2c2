/* The pictures of one event's change. Each is left out if it would show nothing. */
#ifndef SYMSIFT_RENDER_HTML_FIGURES_H
#define SYMSIFT_RENDER_HTML_FIGURES_H

#include "model/result.h"

void html_add_waterfall(Text *out, const Result *result);
/* The data that page_flame.js draws. */
void html_add_flame_graph(Text *out, const Result *result);

#endif
