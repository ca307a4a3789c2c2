/* CodSpeed's runner leaves one profile for each process, PID.out, with a part for each benchmark.
 */
#ifndef SYMSIFT_DISCOVER_CODSPEED_H
#define SYMSIFT_DISCOVER_CODSPEED_H

#include "discover/scenarios.h"

/* Whether the name is a number and then ".out". */
bool codspeed_names_file(const char *name);
/* A scenario for each benchmark of these files, sorted by name. There are none unless CodSpeed
 * wrote them. A file with no benchmark joins the scenario "other-processes", unless it is known to
 * have counted nothing. */
Scenarios codspeed_scenarios(Scope *scope, const Strings *paths);

#endif
