/* The folder in which one working tree's builds are kept from call to call. One call at a time has
 * it. All such folders lie side by side in the user's cache, and share one bound on their size. */
#ifndef SYMSIFT_REVISIONS_CACHE_H
#define SYMSIFT_REVISIONS_CACHE_H

#include <stdint.h>

#include "base/text.h"

enum { CACHE_USUAL_MEGABYTES = 10240 };

typedef struct {
    const char *path; /* Absolute. */
    const char *parent;
    int lock;
} BuildCache;

/* NULL if another call has it. Freeing the scope lets go of it. */
BuildCache *cache_try_open(Scope *scope, const char *root);
/* Removes the builds that were used longest ago, until all fit in so many megabytes. Those that
 * another call is using stay, and our own go last. */
void cache_trim(Scope *scope, const BuildCache *cache, int64_t megabytes);

/* Links are not followed. What is not there is no error. */
void tree_remove(Scope *scope, const char *path);
/* With the folders above it. */
void folder_make(Scope *scope, const char *path);
void file_write(Scope *scope, const char *path, const char *text);
/* NULL if it cannot be read. */
const char *file_read(Scope *scope, const char *path);

#endif
