/* The table of all that changed in one event: a row for each entry or finding. */
#ifndef SYMSIFT_RENDER_HTML_FUNCTIONS_H
#define SYMSIFT_RENDER_HTML_FUNCTIONS_H

#include "model/result.h"

void html_add_functions(Text *out, const Result *result);

#endif
