/* The tests that a noise rule sets. Each returns why it failed, as the end of a sentence that
 * begins "the rule matched, but", or NULL if it held. */
#ifndef SYMSIFT_NOISE_CONDITIONS_H
#define SYMSIFT_NOISE_CONDITIONS_H

#include "noise/trial.h"

/* Names the functions that the rule's `under` lines matched, for use in a reason. */
const char *roots_text(const Trial *trial, const Accounts *roots);

const char *condition_roots(Trial *trial, const Accounts *roots);
/* The evidence that does not need `under`. The first also finds the witnesses' change. */
const char *condition_witness(Trial *trial);
const char *condition_steady(Trial *trial);
/* These two are tested with or without `under`. */
const char *condition_cause(Trial *trial);
const char *condition_unchanged(Trial *trial);

/* These two are tested for each claim. */
const char *condition_follows(const Trial *trial, const Claim *claim);
const char *condition_each(const Trial *trial, const Claim *claim);

const char *condition_limits(Trial *trial);

#endif
