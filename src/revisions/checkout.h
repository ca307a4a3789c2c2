/* Makes a folder hold a commit or the working tree, by changing only the files that differ.
 *
 * The folder is a repository of its own that borrows the user's objects, so a build may ask git
 * about itself, and nothing is written to the user's. Submodules and LFS files come from the user's
 * clone in the same way, and never from the network. */
#ifndef SYMSIFT_REVISIONS_CHECKOUT_H
#define SYMSIFT_REVISIONS_CHECKOUT_H

#include "revisions/git.h"

/* How far a build that is in the folder can still be trusted. */
typedef enum {
    STALE_SOURCES, /* At most, files changed that any build knows how to compile again. */
    STALE_OTHERS,  /* Others did, such as a header or a makefile, which a build may overlook. */
    STALE_ALL,     /* One is gone, and what was made of it may still be linked. */
} Staleness;

typedef struct {
    const char *hash; /* For the working tree, of a commit that only the folder has. */
    Staleness staleness;
    Strings files;                                 /* The path of each that is tracked. */
    Strings absent_submodules, absent_large_files; /* The clone lacks them. */
} FilledFolder;

/* A NULL hash is the working tree, with its new files and without those that git ignores. */
FilledFolder checkout_make(Scope *scope, const Repository *source, const char *hash,
                           const char *folder);
/* The unified diff from a commit to the one that the folder holds. */
Text checkout_diff(Scope *scope, const char *folder, const char *base);

#endif
