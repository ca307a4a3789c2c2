/* Turns any input into profiles. The format is found from the content, never the file's name. */
#ifndef SYMSIFT_READ_READ_H
#define SYMSIFT_READ_READ_H

#include "base/source.h"
#include "model/profile.h"

/* One profile, or two from a report of a base and a candidate, in `scope`. With no event named,
 * it reads Ir, or else the first. */
Profiles read_profiles(Scope *scope, Source *source, const char *event);
/* Whether the input is a raw profile and not a text report. Fails if it is empty. */
bool read_is_raw(Source *source);

#endif
