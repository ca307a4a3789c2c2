/* Noise rules from repeated runs of one build: whatever differs between them is not the code. */
#ifndef SYMSIFT_AUTHORING_LEARN_H
#define SYMSIFT_AUTHORING_LEARN_H

#include "compare/settings.h"

/* The runs are files, suite folders, or folders of runs. `scenario` names runs that are in no
 * suite, and may be NULL. Adds a rule file to `out`, and returns warnings. */
Strings learn_rules(Text *out, const Settings *settings, const Strings *runs, const char *scenario);

#endif
