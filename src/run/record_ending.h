/* What the way in which a process ended says about a run. */
#ifndef SYMSIFT_RUN_RECORD_ENDING_H
#define SYMSIFT_RUN_RECORD_ENDING_H

#include "base/text.h"

/* Each takes a status as waitpid() gives it. */

/* Whether a process that the command started has failed, whatever its parent made of that. Other
 * statuses than 0 may be part of a script's work, as that of a grep that finds nothing is. */
bool ending_is_failure(int status);
/* Words that follow the program's name. */
const char *ending_text(Scope *scope, int status);

#endif
