/* The file in which a recording says what it is. docs/runs.md describes its fields. */
#ifndef SYMSIFT_DISCOVER_MANIFEST_H
#define SYMSIFT_DISCOVER_MANIFEST_H

#include "discover/request.h"

#define MANIFEST_NAME "recording.json"

/* A program or a library that the runs executed. */
typedef struct {
    const char *path;
    const char *digest; /* Of its bytes. */
} Binary;

typedef VEC(Binary) Binaries;

typedef struct {
    bool is_finished;
    Strings command;
    Strings files;     /* The names of the profiles. */
    Binaries binaries; /* None unless all are known. */
} Manifest;

const char *manifest_json(Scope *scope, const Manifest *manifest);
/* A folder that has no manifest reads as finished, with empty lists. */
Manifest manifest_read(Scope *scope, const char *folder);
/* Whether both sides are recordings, and executed the same bytes, wherever those lay. */
bool manifests_have_same_binaries(Scope *scope, const Request *request);

#endif
