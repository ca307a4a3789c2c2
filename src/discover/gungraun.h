/* The trees of gungraun and iai-callgrind, where each TOOL.NAME.out has its base beside it. */
#ifndef SYMSIFT_DISCOVER_GUNGRAUN_H
#define SYMSIFT_DISCOVER_GUNGRAUN_H

#include "model/request.h"

/* Visits each benchmark under the folder, against the named baseline or "old". */
void gungraun_walk(Scope *scope, const char *folder, const char *baseline, Visitor visitor);

/* For such a file's name, the baseline that it belongs to, or "" for the latest run; else NULL. */
const char *gungraun_baseline_of(const char *name);
/* Whether the profile is a baseline's, or is in the folder of its benchmark's name. */
bool gungraun_owns(Scope *scope, const char *path);
/* Whether the name is that of what another tool, such as DHAT or Memcheck, wrote in such a tree. */
bool gungraun_names_other_output(const char *name);
/* The benchmarks of one folder, whose place in the tree is `place`. */
void gungraun_visit(Scope *scope, const char *folder, const Strings *names, const char *place,
                    const char *baseline, Visitor visitor);

#endif
