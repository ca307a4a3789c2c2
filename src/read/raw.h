/* The streaming reader for the files of callgrind, cachegrind, cg_diff and their imitators. */
#ifndef SYMSIFT_READ_RAW_H
#define SYMSIFT_READ_RAW_H

#include "base/source.h"
#include "model/profile.h"

Profile *raw_read(Scope *scope, Source *source, const char *event);

#endif
