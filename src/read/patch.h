/* A unified diff, as git and `diff -u` write one: which lines changed, and where the others went.
 */
#ifndef SYMSIFT_READ_PATCH_H
#define SYMSIFT_READ_PATCH_H

#include "base/source.h"
#include "model/profile.h"

/* A line that the diff shows, whether it changed or is context. */
typedef struct {
    int64_t line;
    const char *text; /* Trimmed, and in any encoding. */
} PatchLine;

/* Neighbouring lines that were removed, and those that were added in their place. */
typedef struct {
    int64_t start[SIDES], end[SIDES]; /* The end is the first line after them. */
} PatchChange;

typedef struct {
    /* The end of its path, without the a/ or the folder that stands for the side. NULL on a side
     * that lacks the file. */
    const char *path[SIDES];
    size_t header_line;
    VEC(PatchLine) lines[SIDES]; /* These are in rising order. */
    VEC(PatchChange) changes;
} PatchFile;

/* Nothing changes it once it is read, so threads may share it. */
typedef struct Patch {
    const char *path;
    VEC(PatchFile) files;
} Patch;

/* Text around the diff, such as a commit's message, is passed over. An empty input changes nothing.
 * Fails on any other that is no diff, or is damaged. */
const Patch *patch_read(Scope *scope, Source *source);

/* NULL if the diff does not show the line. */
const char *patch_text(const PatchFile *file, Side side, int64_t line);
/* The change that removed or added the line, or NULL. */
const PatchChange *patch_change(const PatchFile *file, Side side, int64_t line);
/* The line's number on the other side; 0 if it changed. */
int64_t patch_twin(const PatchFile *file, Side side, int64_t line);

#endif
