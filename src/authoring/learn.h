/* Noise rules from repeated runs of one build: whatever differs between them is not the code. */
#ifndef SYMSIFT_AUTHORING_LEARN_H
#define SYMSIFT_AUTHORING_LEARN_H

#include "run/settings.h"

/* The runs are all files or all suite folders. `scenario` names that of files, and may be NULL.
 * Adds a rule file to `out`, and returns warnings. */
Strings learn_rules(Text *out, const Settings *settings, const Strings *runs, const char *scenario);

#endif
