/* Checks the profiles that the runs of a recording wrote. */
#ifndef SYMSIFT_RUN_RECORD_PROFILES_H
#define SYMSIFT_RUN_RECORD_PROFILES_H

#include "run/record_folder.h"

/* The names of the files to publish. Fails unless each run left whole profiles. */
Strings profiles_check(const Staging *staging, size_t runs, bool *is_complete);

#endif
