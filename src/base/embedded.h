/* Files compiled into the program by scripts/embed. A list ends with a NULL path. */
#ifndef SYMSIFT_BASE_EMBEDDED_H
#define SYMSIFT_BASE_EMBEDDED_H

typedef struct {
    const char *path;
    const char *text;
} EmbeddedFile;

#endif
