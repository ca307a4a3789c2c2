/* What `rules suggest --format json` prints. */
#ifndef SYMSIFT_RENDER_SUGGESTIONS_H
#define SYMSIFT_RENDER_SUGGESTIONS_H

#include "report/suggestions.h"

void render_suggestions_json(Text *out, const Suggestions *suggestions, const char *rules_digest);

#endif
