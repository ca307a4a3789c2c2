/* What the profiles of a side add up to, and the one check that makes all later sums safe. */
#ifndef SYMSIFT_NORMALISE_SUMS_H
#define SYMSIFT_NORMALISE_SUMS_H

#include "model/function.h"

/* Fills in everything about the builds but their functions. */
void sums_settle(Scope *scope, Builds *builds, const Reading *reading);

/* A command with each word cut to its last path part, so that it is the same from any folder. */
const char *command_without_folders(Scope *scope, const char *command, size_t length);

#endif
