/* One function's story: its names, its candidates, the rules that matched it, and its verdict. */
#ifndef SYMSIFT_RENDER_STORY_H
#define SYMSIFT_RENDER_STORY_H

#include "model/story.h"
#include "render/render.h"

void render_story(Text *out, const Story *story, const Builds *builds, const Result *result,
                  const Style *style);
void render_story_json(Text *out, const Story *story, const Builds *builds, const Result *result);

#endif
