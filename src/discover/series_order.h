/* The order of a series' commits: by their names, or by the lines of a file. */
#ifndef SYMSIFT_DISCOVER_SERIES_ORDER_H
#define SYMSIFT_DISCOVER_SERIES_ORDER_H

#include "base/source.h"
#include "base/text.h"

/* One child of a series' folder. */
typedef struct {
    const char *name;
    Strings files;     /* Its profile, or the parts of one. None if the child is a folder. */
    const char *error; /* Why those must not be read, or NULL. */
    size_t position;   /* Once ordered. It counts the commits that have no child too. */
} Commit;

typedef VEC(Commit) Commits;

/* Version order: 9 before 10, and 1.0rc1 before 1.0. Fails if the names are commit hashes. */
void commits_sort(Scope *scope, const char *folder, Commits *commits);
/* Keeps the commits that the lines name, in the order of the lines, and returns the names of the
 * others. Fails on a line that could mean two commits, and on a commit that two lines could mean.
 * `unmatched` is set to what the last line names, if no commit is that. */
Strings commits_arrange(Scope *scope, Source *order, Commits *commits, const char **unmatched);

#endif
