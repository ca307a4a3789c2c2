/* One function's explanation: its names, its candidates, the rules that matched it, and its
 * verdict. */
#ifndef SYMSIFT_RENDER_EXPLANATION_H
#define SYMSIFT_RENDER_EXPLANATION_H

#include "model/explanation.h"
#include "render/render.h"

void render_explanation(Text *out, const Explanation *explanation, const Builds *builds,
                        const Result *result, const Style *style);
void render_explanation_json(Text *out, const Explanation *explanation, const Builds *builds,
                             const Result *result);

#endif
