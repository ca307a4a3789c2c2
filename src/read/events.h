/* Reads any input once, for all the events that were asked for. */
#ifndef SYMSIFT_READ_EVENTS_H
#define SYMSIFT_READ_EVENTS_H

#include "base/source.h"
#include "model/profile.h"

/* As read_profiles(), but `events` is a list as --event takes it, and each profile leads on to
 * those of the other events. The first is that of Ir if the input has it. */
Profiles events_read(Scope *scope, Source *source, const char *events, bool keeps_addresses);
/* Fails if two profiles give one event's name different meanings. */
void events_check_alike(Scope *scope, const Profile *first, const Profile *second);

#endif
