/* An SVG chart that steps from a result's raw change, through each cause of noise, to the real one.
 */
#ifndef SYMSIFT_RENDER_WATERFALL_H
#define SYMSIFT_RENDER_WATERFALL_H

#include "model/result.h"

void render_waterfall(Text *out, const Result *result);

#endif
