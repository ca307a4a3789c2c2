/* What `batch --against` prints. */
#ifndef SYMSIFT_RENDER_REVIEW_H
#define SYMSIFT_RENDER_REVIEW_H

#include "render/formats.h"
#include "report/review.h"

void render_review_text(Text *out, const Review *review, const Style *style);
void render_review_json(Text *out, const Review *review, const char *rules_digest);

#endif
