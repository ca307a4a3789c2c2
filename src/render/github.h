/* Workflow commands, which GitHub Actions shows as annotations on a pull request's lines. */
#ifndef SYMSIFT_RENDER_GITHUB_H
#define SYMSIFT_RENDER_GITHUB_H

#include "model/result.h"

/* Takes a suite, or one result without an id. */
void render_github(Text *out, const Results *results);

#endif
