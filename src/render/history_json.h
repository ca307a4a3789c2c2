/* The JSON of --follow and of --against. */
#ifndef SYMSIFT_RENDER_HISTORY_JSON_H
#define SYMSIFT_RENDER_HISTORY_JSON_H

#include "history/store.h"
#include "report/review.h"

/* A line for each change. */
void render_followed_json(Text *out, const Followed *followed, const char *rules_digest);
void render_review_json(Text *out, const Review *review, const char *rules_digest);

#endif
