/* Makes an entry of each group that changed, and moves cost from real to noise where a rule's
 * evidence holds. docs/noise.md has the kinds of evidence. */
#ifndef SYMSIFT_CLASSIFY_CLASSIFY_H
#define SYMSIFT_CLASSIFY_CLASSIFY_H

#include "model/entry.h"
#include "model/story.h"
#include "rules/ruleset.h"

/* Fills in the result's entries, totals and suspicions, from `keep`. All else is in `work`. */
void classify(Scope *work, Scope *keep, const Builds *builds, const Pairing *pairing,
              const ActiveRules *rules, Story *story, Result *result);

#endif
