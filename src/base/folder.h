/* Paths, and what a folder holds. */
#ifndef SYMSIFT_BASE_FOLDER_H
#define SYMSIFT_BASE_FOLDER_H

#include "base/text.h"

/* Both follow symbolic links. */
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
/* An empty folder or name gives the other. */
const char *path_join(Scope *scope, const char *folder, const char *name);
/* The same pointer, unless the path ends in ".gz". */
const char *path_without_gz(Scope *scope, const char *path);

/* The names in a folder that do not start with a dot, in byte order. */
Strings folder_list(Scope *scope, const char *path);
/* Whether such a list has the name. */
bool folder_has(const Strings *names, const char *name);

/* The folders that a walk is inside, which is how it notices a loop of symbolic links. */
typedef struct FolderTrail {
    const struct FolderTrail *outer;
    unsigned long long device, inode;
    size_t depth;
} FolderTrail;

/* One step of a walk. */
typedef struct {
    FolderTrail trail;
    Strings names;     /* None if the walk is already inside this folder... */
    const char *error; /* ...or if it cannot be read, for this reason. */
} OpenFolder;

OpenFolder *folder_open(Scope *scope, const char *path, const FolderTrail *outer);

#endif
