/* A suite as two folders with a file, or a few, for each scenario. */
#ifndef SYMSIFT_DISCOVER_FOLDERS_H
#define SYMSIFT_DISCOVER_FOLDERS_H

#include "discover/request.h"

/* Visits the scenarios in a stable order, with ids that start with `origin`. The candidate may be
 * NULL. A folder that holds no profile but in rustls-bench-app's results/TOOL stands for that. */
void folders_walk(Scope *scope, const char *base, const char *candidate, const char *origin,
                  Visitor visitor);

#endif
