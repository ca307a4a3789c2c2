/* The causes of one event's change, in the order of the text report. */
#ifndef SYMSIFT_RENDER_HTML_CAUSES_H
#define SYMSIFT_RENDER_HTML_CAUSES_H

#include "model/result.h"

void html_add_causes(Text *out, const Result *result);

#endif
