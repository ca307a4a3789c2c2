/* A suite as two folders with a file, or a few, for each scenario. */
#ifndef SYMSIFT_DISCOVER_FOLDERS_H
#define SYMSIFT_DISCOVER_FOLDERS_H

#include "base/folder.h"
#include "model/request.h"

/* Visits the scenarios in a stable order, with ids that start with `origin`. The candidate may be
 * NULL. If a folder's only profiles are in results/TOOL, as rustls-bench-app leaves them, the walk
 * starts there. */
void folders_walk(Scope *scope, const char *base, const char *candidate, const char *origin,
                  Visitor visitor);

/* One step of a walk through both sides' folders. `prefix` is their path within the suite. */
typedef void FolderWalk(Scope *scope, const char *const folders[SIDES],
                        const FolderTrail *const above[SIDES], const char *origin,
                        const char *prefix, Visitor visitor);

/* Sorts both sides' subfolders, and takes the step once for each name. A side with no trail is not
 * entered. */
void folders_descend(Scope *scope, Strings *subfolders, const char *const folders[SIDES],
                     const FolderTrail *const trails[SIDES], const char *origin, const char *prefix,
                     Visitor visitor, FolderWalk *step);

#endif
