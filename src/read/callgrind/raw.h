/* The streaming reader for the files of callgrind, cachegrind, cg_diff and their imitators. */
#ifndef SYMSIFT_READ_CALLGRIND_RAW_H
#define SYMSIFT_READ_CALLGRIND_RAW_H

#include "base/source.h"
#include "model/profile.h"

/* `events` is a list as --event takes it, or NULL for Ir or else the first. The profile is that of
 * Ir if the input records it, since functions are paired by that, and leads on to the others. */
Profile *raw_read(Scope *scope, Source *source, const char *events);
/* The same, with the costs by address, if the input has addresses. */
Profile *raw_read_with_addresses(Scope *scope, Source *source, const char *events);

#endif
