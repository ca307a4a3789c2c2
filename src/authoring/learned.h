/* Writes the rule file that `learn` prints. */
#ifndef SYMSIFT_AUTHORING_LEARNED_H
#define SYMSIFT_AUTHORING_LEARNED_H

#include "authoring/reruns.h"

typedef VEC(const Reruns *) AllReruns;

/* Adds a file of at most `room` rules, for the functions that varied most. Returns how many that
 * left out. Fails, and adds nothing, if symsift could not read the file. */
size_t learned_write(Text *out, const AllReruns *all, size_t room);

#endif
