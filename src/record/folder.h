/* The folder of a recording. Runs are written to a hidden folder inside it, and moved up once all
 * have succeeded. Freeing the scope removes whatever was not published. */
#ifndef SYMSIFT_RECORD_FOLDER_H
#define SYMSIFT_RECORD_FOLDER_H

#include <dirent.h>

#include "read/manifest.h"

typedef struct {
    Scope *scope;
    const char *folder; /* As the user gave it. */
    const char *path;   /* Of the hidden folder. Absolute, since a command may change folder. */
    DIR *hidden;
    Strings made;      /* The folders that were not there before, outermost first. */
    Strings published; /* Paths to take back if publishing fails halfway. */
    Manifest earlier;  /* Of the runs that these are added to; else empty. */
} Staging;

/* Fails if another recording is using the folder or, unless it `appends`, if that holds anything.
 */
Staging *staging_open(Scope *scope, const char *folder, bool appends);
/* Writes a library, and returns a path to it that has no space or colon, as LD_PRELOAD needs. */
const char *staging_add_library(Staging *staging, const unsigned char *bytes, size_t size);
/* Moves up the manifest's files, and then the manifest, to which it adds the binaries. */
void staging_publish(Staging *staging, Manifest manifest);

#endif
