/* The reader for the text that cg_annotate and callgrind_annotate print. */
#ifndef SYMSIFT_READ_ANNOTATE_REPORT_H
#define SYMSIFT_READ_ANNOTATE_REPORT_H

#include "base/source.h"
#include "model/profile.h"

/* One profile or, after "Base output:" and "Candidate output:", two with the base's first. */
Profiles report_read(Scope *scope, Source *source, const char *event);

#endif
